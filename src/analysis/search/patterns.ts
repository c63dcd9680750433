// The regular expressions that find a term in folded text.
import { languageSuffix } from './words.ts';

/** The usual white space and punctuation. Unicode's own classes are slow to compile. */
const GAP = '\\0-/:-@[-`{-\\xbf\\u2000-\\u2bff\\u3000-\\u3004\\u3008-\\u3020\\u30fb\\ufe0f';
const WIDEST_GAP = 8;

/** Either slash will do, and a voiced kana may be in two parts, as half-width text has it. */
export const literal = (text: string): string =>
  text
    .replace(/[$()*+.?[\]^{|}]|[/\\]+/g, (sign) => (/[/\\]/.test(sign) ? '[/\\\\]+' : `\\${sign}`))
    .replace(/[\u30ac-\u30fa]/g, (kana) => {
      const parted = kana.normalize('NFD');
      return parted === kana ? kana : `(?:${kana}|${parted})`;
    });

/** A phrase's words may be parted by any punctuation or white space, as wrapped and quoted messages are. */
export function phrasePattern(text: string, words: { start: number; end: number; solo: boolean }[]): string {
  return words
    .map(({ start, end, solo }, index) => {
      const previous = words[index - 1];
      const rare = text.slice(previous?.end ?? start, start).replace(/[ -~]/g, '');
      const gap = previous ? `[${GAP}${rare}]${solo || previous.solo ? '*' : '+'}` : '';
      return gap + literal(text.slice(start, end) + languageSuffix(text, end));
    })
    .join('');
}

/** The same after a few spaces or signs. */
export const nextPattern = (pattern: string): string => `[${GAP}]{0,${WIDEST_GAP}}?${pattern}`;

/** As git shortens one. */
export const SHORT_HASH = 7;

/** Longer than a short one. A plain number such as 20260314 is none. */
export const isCommitHash = (word: string): boolean => /^(?!\d+$)[\da-f]{8,64}$/i.test(word);

/** The hash, or a whole word that is a shorter form of it. */
export function hashPattern(hash: string): string {
  const rest = hash
    .slice(SHORT_HASH)
    .split('')
    .reduceRight((later, digit) => `(?:${digit}${later}|(?![\\da-z]))`, '');
  return hash.slice(0, SHORT_HASH) + rest;
}
