// A clause as the two things that search needs: what to ask the index, and how to find it in real text.
import { isKind } from './filter-table.ts';
import { fieldBit } from './format.ts';
import { hashPattern, isCommitHash, literal, nextPattern, phrasePattern, SHORT_HASH } from './patterns.ts';
import { pairRow, startHash, tripleRow } from './runs.ts';
import type { Clause } from './query.ts';
import { fold, joinKana, keyOfWord, languageSuffix, partsOf, WordCursor, SHORTEST_PREFIX } from './words.ts';

export interface Key {
  key: string;
  /** May be the start of a longer word. */
  open: boolean;
  /** Stands for every word that starts with it, also where only whole words are wanted. */
  isStem?: boolean;
  /** An identifier is also found inside a longer one, of which the index has only the parts. */
  parts: Key[];
}

export interface Term {
  keys: Key[];
  /** The rows of its runs of words. */
  runs: number[];
  /** Its words, folded. */
  text: string;
  /** The field that a filter confines it to, as a bit; 0 for a word or phrase. */
  within: number;
  pattern: RegExp;
  /** Sticky: the term after a few spaces or signs. */
  asNext: RegExp;
  isOneWord: boolean;
  open: boolean;
  optional: boolean;
  /** As it was typed. */
  source: string;
}

/** The terms that are no filters. */
export const wordsAmong = (terms: Term[]): Term[] => terms.filter(({ within }) => within === 0);

interface Word {
  start: number;
  end: number;
  hash: number;
  startHash: number;
  solo: boolean;
}

/** A few long words and the runs narrow a phrase down enough, and each further one costs a download. */
const MOST_KEYS = 3;
const MOST_RUNS = 10;
const MOST_ROWS_ACROSS = 6;

function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  const codes = Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
  for (const cursor = new WordCursor(codes); cursor.next();)
    words.push({ ...cursor, startHash: startHash(codes, cursor.start, cursor.end) });
  return words;
}

/** The rows of a text's runs of words, the longest run first: it is likely to be the rarest. */
function rowsIn(words: Word[], open: boolean): number[] {
  const runs = words.flatMap(({ end, hash, startHash: lastStart }, index) => {
    const [earlier, previous] = [words[index - 2], words[index - 1]];
    if (!previous) return [];
    const pair = { row: pairRow(previous.hash, lastStart), length: end - previous.start };
    if (!earlier) return [pair];
    const lasts = open && index === words.length - 1 ? [lastStart] : [lastStart, ~hash];
    return [
      pair,
      ...lasts.map((last) => ({
        row: tripleRow(earlier.hash, previous.hash, last),
        length: end - earlier.start,
      })),
    ];
  });
  return runs.sort((a, b) => b.length - a.length).map(({ row }) => row);
}

function keysIn(text: string, words: Word[], open: boolean): Key[] {
  const keys = words.flatMap(({ start, end, solo }, index): Key[] => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    if (solo && next?.solo && next.start === end)
      return [{ key: keyOfWord(text.slice(start, next.end)), open: false, parts: [] }];
    if (solo && previous?.solo && previous.end === start) return [];
    const word = text.slice(start, end) + languageSuffix(text, end);
    const parts = (words.length === 1 ? partsOf(text.slice(start, end)) : []).map((key, at, all) => ({
      key,
      open: open && at === all.length - 1 && key.length >= SHORTEST_PREFIX,
      parts: [],
    }));
    return [{ key: keyOfWord(word), open: open && !next, parts }];
  });
  return keys.sort((a, b) => b.key.length - a.key.length).slice(0, MOST_KEYS);
}

/** Undefined for a clause without a word. */
export function termOf({ filter, value, quoted, source, optional = false }: Clause): Term | undefined {
  const text = joinKana(fold(value));
  const words = wordsIn(text);
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return undefined;

  // The signs of `--force`, `.env` and `C++` belong to the word; those of `(error:` do not.
  const signs = /[-.@$#]*$/.exec(text.slice(0, first.start))?.[0] ?? '';
  const suffix = languageSuffix(text, last.end);
  const isPhrase = filter !== 'file' && quoted && /\s/.test(text);
  const written = signs + text.slice(first.start, last.end) + suffix;
  const isHash = !quoted && !filter && isCommitHash(written);
  const pattern = isPhrase ? phrasePattern(text, words) : (isHash ? hashPattern : literal)(written);
  const open = !quoted && !filter && !suffix && last.end - last.start >= SHORTEST_PREFIX;

  return {
    keys: isHash
      ? [{ key: keyOfWord(written.slice(0, SHORT_HASH)), open, isStem: true, parts: [] }]
      : keysIn(text, words, open),
    runs: rowsIn(words, open).slice(0, MOST_RUNS),
    text,
    within: isKind(filter, 'field') ? fieldBit(filter) : 0,
    pattern: new RegExp(pattern, 'gi'),
    asNext: new RegExp(nextPattern(pattern), 'yi'),
    isOneWord: words.length === 1,
    open,
    optional,
    source,
  };
}

/** The row of the pair that two terms make where one follows the other. */
export function jointRow(first: Term, second: Term): number {
  const text = `${first.text} ${second.text}`;
  const words = wordsIn(text);
  const at = words.findIndex(({ start }) => start > first.text.length);
  return rowsIn(words.slice(at - 1, at + 1), true)[0] as number;
}

/** The rows that a record has if the terms stand in a row in it. */
export function rowsAcross(terms: Term[]): number[] {
  return rowsIn(wordsIn(terms.map(({ text }) => text).join(' ')), false).slice(0, MOST_ROWS_ACROSS);
}
