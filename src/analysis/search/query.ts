// The query language: words, "phrases" and name:value filters.
import { dayOf, FACETS } from './format.ts';

export const FILTERS = [...FACETS, 'file', 'cmd', 'after', 'before', 'is'] as const;
export type FilterName = (typeof FILTERS)[number];

export interface Clause {
  /** Absent for a word or phrase. */
  filter?: FilterName;
  value: string;
  quoted: boolean;
  /** As it was typed. */
  source: string;
}

// A Chinese or Japanese keyboard types the wide colon.
const CLAUSE = new RegExp(`(?:(${FILTERS.join('|')})[:：])?(?:["“]([^"”]*)["”]?|(\\S+))`, 'gi');
const BARE_FILTER = new RegExp(`^(${FILTERS.join('|')})[:：]$`, 'i');

/** Never fails: an open quote runs to the end, and a filter that has no value yet is left out. */
export function parseQuery(query: string): Clause[] {
  return [...query.normalize().matchAll(CLAUSE)].flatMap(([source, name, phrase, word = '']) => {
    const value = (phrase ?? word).trim();
    if (value === '' || BARE_FILTER.test(source)) return [];
    return {
      filter: name?.toLowerCase() as FilterName | undefined,
      value,
      quoted: phrase !== undefined,
      source,
    };
  });
}

export const withoutClause = (clauses: Clause[], dropped: Clause): string =>
  clauses
    .filter((clause) => clause !== dropped)
    .map(({ source }) => source)
    .join(' ');

/** The day that `2026-03-14`, `2026/3/14`, `2026-03`, `2026`, `7d`, `2w`, `today` or `yesterday` starts. */
export function parseDay(typed: string, now: number = Date.now()): number | undefined {
  const value = typed.toLowerCase().replace(/[-/](\d+)/g, (_, part: string) => `-${part.padStart(2, '0')}`);
  if (value === 'today' || value === 'yesterday') return dayOf(now) - (value === 'today' ? 0 : 1);
  const [, count, unit] = /^(\d{1,4})([dw])$/.exec(value) ?? [];
  if (unit) return dayOf(now) - Number(count) * (unit === 'w' ? 7 : 1);
  const time = /^\d{4}(-\d\d){0,2}$/.test(value) ? Date.parse(value) : NaN;
  return Number.isNaN(time) || !new Date(time).toISOString().startsWith(value) ? undefined : dayOf(time);
}

export const MOST_CLAUSES = 50;
export const LONGEST_QUERY = 2000;

export type Mistake = { kind: 'date' | 'state'; clause: Clause } | { kind: 'length' };

/** What makes a query unanswerable. */
export function mistakeIn(query: string): Mistake | undefined {
  const clauses = parseQuery(query);
  if (query.length > LONGEST_QUERY || clauses.length > MOST_CLAUSES) return { kind: 'length' };
  for (const clause of clauses) {
    const { filter, value } = clause;
    if ((filter === 'after' || filter === 'before') && parseDay(value) === undefined)
      return { kind: 'date', clause };
    if (filter === 'is' && value.toLowerCase() !== 'failed') return { kind: 'state', clause };
  }
  return undefined;
}
