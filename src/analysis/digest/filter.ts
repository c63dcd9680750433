// The home page's filters, as a function of its address. Free of Node and zod: the browser uses it too.
import { namesIn, sessionTest } from '../search/filters.ts';
import { type Clause, parseQuery } from '../search/query.ts';
import { refFacets } from './refs.ts';
import type { Row } from './rows.ts';

/** A row's values for each filter. Within a filter any chosen value will do; all filters must hold. */
const VALUES = {
  project: (row: Row): string[] => [row.project],
  person: (row: Row): string[] => [row.person],
  tag: (row: Row): string[] => row.tags ?? [],
  outcome: (row: Row): string[] => (row.open > 0 ? [row.outcome, 'open'] : [row.outcome]),
  agent: (row: Row): string[] => [row.agent],
  model: (row: Row): string[] => (row.models.length > 0 ? row.models : ['']),
  month: (row: Row): string[] => [row.day.slice(0, 7)],
};

export type FacetName = keyof typeof VALUES;
export const FACETS = Object.keys(VALUES) as FacetName[];

const OUTCOME_ORDER = ['finished', 'waiting', 'running', 'interrupted', 'failed', 'open'];

/** Rows come newest first, and stay so among equals. */
const SORTS = {
  newest: (): number => 0,
  oldest: (row: Row): number => Number(row.day !== ''),
  longest: (row: Row): number => row.activeMs ?? -1,
  changes: (row: Row): number => row.added + row.removed,
  open: (row: Row): number => row.open,
};

export type Sort = keyof typeof SORTS;
export const SORT_NAMES = Object.keys(SORTS) as Sort[];

/** Too many to list, so they are typed or come from a link. They match as in search. */
const REFS = ['branch', 'commit', 'pr'] as const;

export const FILTERS = [...FACETS, ...REFS, 'from', 'to', 'failed', 'q'] as const;
export type ListFilterName = (typeof FILTERS)[number];

export interface Choice {
  value: string;
  /** The sessions that it would show, given the other filters. */
  count: number;
  chosen: boolean;
}

export interface FilteredList {
  rows: Row[];
  sort: Sort;
  facets: [FacetName, Choice[]][];
  /** The filters in force. */
  active: [ListFilterName, value: string][];
}

function textTest(all: Row[], query: URLSearchParams): (row: Row) => boolean {
  const isRef = ({ filter }: Clause): boolean => filter === 'tag' || REFS.some((name) => name === filter);
  const typed = parseQuery(query.get('q') ?? '');
  const linked = REFS.flatMap((filter) =>
    query
      .getAll(filter)
      .filter(Boolean)
      .map((value) => ({ filter, value, quoted: false, source: value })),
  );
  const refs = [...typed.filter(isRef), ...linked];
  const words = typed
    .filter((clause) => !isRef(clause))
    .map(({ filter, value, source }) => (filter ? source : value).toLowerCase());
  const hasRefs = refs.length > 0 && sessionTest(refs, namesIn(all.map(refFacets)));
  return (row) =>
    words.every((word) => row.title.toLowerCase().includes(word)) &&
    (!hasRefs || hasRefs(refFacets(row), [null, null]));
}

function plainTest(all: Row[], query: URLSearchParams): (row: Row) => boolean {
  const [from, to, failed] = [query.get('from'), query.get('to'), query.get('failed')];
  const hasText = textTest(all, query);
  const isWithin = (day: string): boolean => (!from || day >= from) && (!to || (day !== '' && day <= to));
  return (row) =>
    (isWithin(row.day) || Boolean(row.otherDays?.some(isWithin))) &&
    (!failed || row.failed.includes(failed)) &&
    hasText(row);
}

/** Values are never sorted by their counts, which would rank people. */
function inOrder(name: FacetName, values: string[]): string[] {
  if (name === 'outcome') values.sort((a, b) => OUTCOME_ORDER.indexOf(a) - OUTCOME_ORDER.indexOf(b));
  if (name === 'person' || name === 'agent' || name === 'tag') values.sort(new Intl.Collator('en').compare);
  // Other facets keep the order of the rows, newest first. The empty value, "not recorded", goes last.
  return values.sort((a, b) => Number(!a) - Number(!b));
}

export function select(all: Row[], query: URLSearchParams): FilteredList {
  const passes = plainTest(all, query);
  const facets = FACETS.map((name) => ({
    name,
    chosen: new Set(query.getAll(name)),
    counts: new Map<string, number>(),
  }));
  const rows = all.filter((row) => {
    const missed = facets.filter(
      ({ name, chosen }) => chosen.size > 0 && !VALUES[name](row).some((value) => chosen.has(value)),
    );
    const passed = passes(row);
    for (const facet of facets) {
      const counted = passed && missed.every((other) => other === facet);
      for (const value of VALUES[facet.name](row))
        facet.counts.set(value, (facet.counts.get(value) ?? 0) + Number(counted));
    }
    return passed && missed.length === 0;
  });

  const sort = SORT_NAMES.find((name) => name === query.get('sort')) ?? 'newest';
  if (sort === 'oldest') rows.reverse();
  return {
    rows: rows.sort((a, b) => SORTS[sort](b) - SORTS[sort](a)),
    sort,
    facets: facets.map(({ name, chosen, counts }) => [
      name,
      inOrder(name, [...counts.keys()]).map((value) => ({
        value,
        count: counts.get(value) ?? 0,
        chosen: chosen.has(value),
      })),
    ]),
    active: FILTERS.flatMap((name) =>
      [...new Set(query.getAll(name))]
        .filter((value) => value || name in VALUES)
        .map((value): FilteredList['active'][number] => [name, value]),
    ),
  };
}
