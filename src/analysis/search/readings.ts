// The ways to read a query. The first that finds anything is the answer.
import { type Clause, mistakeAmong, mistakeIn, parseQuery } from './query.ts';

/** `text`: what looked like a filter was searched as text. `partial`: no session has every word. */
export type Fallback = 'text' | 'partial';

export interface Reading {
  clauses: Clause[];
  fallback?: Fallback;
}

/** Filler words of a question. A session that has only these is no match. */
const FILLER = new Set(
  `a about an and any are as at be been but by can could did do does for from had has have how i if in into is it its
  me my no not of on or our s should so t that the their them then there these they this to us was we were what when where
  which who why will with would you your
  为什么 什么 怎么 怎样 如何 哪个 哪里 我们 是否 这个 那个 なぜ どこ どう した です ます`.split(/\s+/),
);

/** A script without spaces is parted by the dictionary, and its particles are left out. */
function wordsOf(text: string): string[] {
  if (!/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]/u.test(text)) return [text.replace(/[?!,.:;]+$/, '')];
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(text)];
  return words.flatMap(({ segment, isWordLike }) => (isWordLike && segment.length > 1 ? segment : []));
}

const isFiller = (word: string): boolean =>
  (word.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((part) => FILLER.has(part));

/** Filters and quoted phrases still bind. Undefined if that leaves nothing to go without. */
function withOptionalWords(clauses: Clause[]): Clause[] | undefined {
  const binding = clauses.filter(({ filter, quoted }) => filter || quoted);
  const words = clauses.filter((clause) => !binding.includes(clause)).flatMap(({ value }) => wordsOf(value));
  const optional = [...new Set(words.filter((word) => !isFiller(word)))];
  const phrases = binding.filter(({ filter }) => !filter);
  if (words.length + phrases.length < 2 || words.length === 0 || optional.length + phrases.length === 0)
    return undefined;
  return [...binding, ...optional.map((value) => ({ value, source: value, quoted: false, optional: true }))];
}

export function* readingsOf(query: string): Generator<Reading> {
  const mistake = mistakeIn(query);
  if (mistake?.kind === 'length') return;
  const typed = parseQuery(query);
  if (!mistake) yield { clauses: typed };

  // Pasted text may hold `model:gpt-9` or `before:content`. Each filter is tried as text, then all of them.
  const filters = typed.filter(({ filter }) => filter);
  for (const texts of [...filters.map((filter) => [filter]), ...(filters.length > 1 ? [filters] : [])]) {
    const clauses = typed.map((clause) =>
      texts.includes(clause) ? { value: clause.source, source: clause.source, quoted: false } : clause,
    );
    if (!mistakeAmong(clauses)) yield { clauses, fallback: 'text' };
  }

  const loose = !mistake && withOptionalWords(typed);
  if (loose) yield { clauses: loose, fallback: 'partial' };
}
