// The query language: words, "phrases" and name:value filters.
import { FILTER_NAMES, type FilterName, isKind } from './filter-table.ts';
import { dayOf } from './format.ts';

export interface Clause {
  /** Absent for a word or phrase. */
  filter?: FilterName;
  value: string;
  quoted: boolean;
  /** As it was typed. */
  source: string;
  /** For a word that a partial match may lack. */
  optional?: boolean;
}

// A Chinese or Japanese keyboard types the wide colon. `file://` starts an address.
const FILTER = `(${FILTER_NAMES.join('|')})[:：](?!//)`;
const CLAUSE = new RegExp(`(?:${FILTER})?(?:["“]([^"”]*)["”]?|(\\S+))`, 'gi');
const UNFINISHED_FILTER = new RegExp(`(?<!\\S)${FILTER}\\s*$`, 'i');

/** Never fails: an open quote runs to the end, and a last filter that has no value yet is left out. */
export function parseQuery(query: string): Clause[] {
  const finished = query.normalize().replace(UNFINISHED_FILTER, '');
  return [...finished.matchAll(CLAUSE)].flatMap(([source, name, phrase, word = '']) => {
    const value = (phrase ?? word).trim();
    if (value === '') return [];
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

export function mistakeAmong(clauses: Clause[]): Mistake | undefined {
  for (const clause of clauses) {
    const { filter, value } = clause;
    if (isKind(filter, 'day') && parseDay(value) === undefined) return { kind: 'date', clause };
    if (isKind(filter, 'state') && value.toLowerCase() !== 'failed') return { kind: 'state', clause };
  }
  return undefined;
}

/** What makes a query unanswerable as it is typed. */
export function mistakeIn(query: string): Mistake | undefined {
  const clauses = parseQuery(query);
  return query.length > LONGEST_QUERY || clauses.length > MOST_CLAUSES
    ? { kind: 'length' }
    : mistakeAmong(clauses);
}
