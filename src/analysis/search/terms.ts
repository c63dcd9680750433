// A clause as the two things that search needs: what to ask the index, and how to find it in real text.
import { fieldBit, fieldsOf, type Passage } from './format.ts';
import { pairRow, startHash, tripleRow } from './runs.ts';
import type { Clause } from './query.ts';
import {
  fold,
  isPartEdge,
  isWordEdge,
  keyOfWord,
  languageSuffix,
  partsOf,
  WordCursor,
  SHORTEST_PREFIX,
} from './words.ts';

export interface Key {
  key: string;
  /** May be the start of a longer word. */
  open: boolean;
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
}

export type Range = [start: number, end: number];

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

const literal = (text: string): string =>
  text.replace(/[$()*+.?[\]^{|}]|[/\\]/g, (char) => ('/\\'.includes(char) ? '[/\\\\]+' : `\\${char}`));

/** The usual white space and punctuation. Unicode's own classes are slow to compile. */
const GAP = '\\0-/:-@[-`{-\\xbf\\u2000-\\u2bff\\u3000-\\u3004\\u3008-\\u3020\\u30fb\\ufe0f';

const WIDEST_GAP = 8;

/** A phrase's words may be parted by any punctuation or white space, as wrapped and quoted messages are. */
function phraseSource(text: string, words: Word[]): string {
  return words
    .map(({ start, end, solo }, index) => {
      const previous = words[index - 1];
      const rare = text.slice(previous?.end ?? start, start).replace(/[ -~]/g, '');
      const gap = previous ? `[${GAP}${rare}]${solo || previous.solo ? '*' : '+'}` : '';
      return gap + literal(text.slice(start, end) + languageSuffix(text, end));
    })
    .join('');
}

/** Undefined for a clause without a word. */
export function termOf({ filter, value, quoted }: Clause): Term | undefined {
  const text = fold(value);
  const words = wordsIn(text);
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return undefined;

  // The signs of `--force`, `.env` and `C++` belong to the word; those of `(error:` do not.
  const signs = /[-.@$#]*$/.exec(text.slice(0, first.start))?.[0] ?? '';
  const suffix = languageSuffix(text, last.end);
  const isPhrase = filter !== 'file' && quoted && /\s/.test(text);
  const source = isPhrase
    ? phraseSource(text, words)
    : literal(signs + text.slice(first.start, last.end) + suffix);
  const open = !quoted && !filter && !suffix && last.end - last.start >= SHORTEST_PREFIX;

  return {
    keys: keysIn(text, words, open),
    runs: rowsIn(words, open).slice(0, MOST_RUNS),
    text,
    within: filter === 'file' || filter === 'cmd' ? fieldBit(filter) : 0,
    pattern: new RegExp(source, 'gi'),
    asNext: new RegExp(`[${GAP}]{0,${WIDEST_GAP}}?${source}`, 'yi'),
    isOneWord: words.length === 1,
    open,
  };
}

/** The row of the pair that two terms make where one follows the other. */
export function jointRow(first: Term, second: Term): number {
  const text = `${first.text} ${second.text}`;
  const words = wordsIn(text);
  const at = words.findIndex(({ start }) => start > first.text.length);
  return rowsIn(words.slice(at - 1, at + 1), true)[0] as number;
}

export interface Match {
  ranges: Range[];
  /** Not only as the start of a longer word or, for `cmd:`, among a command's arguments. */
  exact: boolean;
}

const MOST_RANGES = 50;

const COMMAND_START = /(?<=(?:^|[\n;&|(]) *)/y;

function startsCommand(text: string, at: number): boolean {
  COMMAND_START.lastIndex = at;
  return COMMAND_START.test(text);
}

/** `text` is the passage's, folded. */
export function matchTerm(term: Term, passage: Passage, text: string): Match | undefined {
  const { pattern, within, open } = term;
  if ((fieldsOf(passage) & within) !== within) return undefined;
  const isEdge = term.isOneWord && within === 0 ? isPartEdge : isWordEdge;
  // Otherwise the name of the project's folder would match every file in it.
  const pathStart = passage.path ? text.length - passage.path.length : 0;
  const match: Match = { ranges: [], exact: false };
  pattern.lastIndex = 0;
  for (let found; (found = pattern.exec(text));) {
    const [start, end] = [found.index, pattern.lastIndex];
    const whole = isEdge(text, end);
    if (!isEdge(text, start) || !(whole || open) || end <= pathStart) {
      pattern.lastIndex = start + 1;
      continue;
    }
    match.exact ||= whole && (within !== fieldBit('cmd') || startsCommand(text, start));
    if (match.ranges.length < MOST_RANGES) match.ranges.push([start, end]);
    else if (match.exact) break;
  }
  return match.ranges.length > 0 ? match : undefined;
}
