// A clause as the two things that search needs: what to ask the index, and how to find it in real text.
import { isKind } from './filter-table.ts';
import { fieldBit } from './format.ts';
import { LEADING_SIGNS } from './joins.ts';
import { hashPattern, isCommitHash, literal, nextPattern, phrasePattern, SHORT_HASH } from './patterns.ts';
import type { Clause } from './query.ts';
import { rowsOfRuns, rowsOfSigns, type Word, wordsIn } from './term-rows.ts';
import { endOfPart, fold, joinKana, keyOfWord, languageSuffix, SHORTEST_PREFIX } from './words.ts';

export interface Key {
  key: string;
  /** May be the start of a longer word. */
  open: boolean;
  /** Stands for every word that starts with it, also where only whole words are wanted. */
  isStem?: boolean;
}

export interface Term {
  keys: Key[];
  /** The rows of its runs of words, and of its joins. */
  runs: number[];
  /** Its words, folded. */
  text: string;
  /** The field that a filter confines it to, as a bit; 0 for a word or phrase. */
  within: number;
  pattern: RegExp;
  /** Sticky: the term after a few spaces or signs. */
  asNext: RegExp;
  /** Whether it also matches some parts of an identifier. */
  mayBePart: boolean;
  open: boolean;
  optional: boolean;
  /** As it was typed. */
  source: string;
}

/** The terms that are no filters. */
export const wordsAmong = (terms: Term[]): Term[] => terms.filter(({ within }) => within === 0);

/** A few long words and the runs narrow a phrase down enough, and each further one costs a download. */
const MOST_KEYS = 3;
const MOST_RUNS = 10;

function keysIn(text: string, words: Word[], open: boolean): Key[] {
  const keys = words.flatMap(({ start, end, solo }, index): Key[] => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    if (solo && next?.solo && next.start === end)
      return [{ key: keyOfWord(text.slice(start, next.end)), open: false }];
    if (solo && previous?.solo && previous.end === start) return [];
    const key = keyOfWord(text.slice(start, end) + languageSuffix(text, end));
    return [{ key, open: open && !next }];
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
  const signs = new RegExp(`[${LEADING_SIGNS}]*$`).exec(text.slice(0, first.start))?.[0] ?? '';
  const suffix = languageSuffix(text, last.end);
  const isPhrase = filter !== 'file' && quoted && /\s/.test(text);
  const written = signs + text.slice(first.start, last.end) + suffix;
  const isHash = !quoted && !filter && isCommitHash(written);
  const pattern = isPhrase ? phrasePattern(text, words) : (isHash ? hashPattern : literal)(written);
  const mayGoOn = !suffix && last.end - last.start >= SHORTEST_PREFIX;
  const open = !quoted && !filter && mayGoOn;
  const within = isKind(filter, 'field') ? fieldBit(filter) : 0;
  const mayBePart = words.length === 1 && within === 0;
  // The index has some parts from the middle of an identifier only as the start of its tail.
  const mayStartTail = mayBePart && mayGoOn && endOfPart(text, last.start, last.end) < last.end;

  return {
    keys: isHash
      ? [{ key: keyOfWord(written.slice(0, SHORT_HASH)), open, isStem: true }]
      : keysIn(text, words, open || mayStartTail),
    runs: [...(isPhrase ? [] : rowsOfSigns(words)), ...rowsOfRuns(words, open)].slice(0, MOST_RUNS),
    text,
    within,
    pattern: new RegExp(pattern, 'gi'),
    asNext: new RegExp(nextPattern(pattern), 'yi'),
    mayBePart,
    open,
    optional,
    source,
  };
}
