// Every filter. A new one needs a row here, its `filter.NAME` words, and what its kind looks at.

export type Days = [first: number | null, last: number | null];

type Filter = {
  /** Shown as a tip. */
  example: string;
  /** What other search engines call it. */
  synonyms?: string[];
} & (
  | /** Looks at the session's names of this facet, which `bundleSessions` gathers. */ {
      kind: 'facet';
      means?(value: string, name: string): boolean;
    }
  | /** Looks for text in the field of its name. */ { kind: 'field' }
  | /** Looks at the days on which the session was active. */ {
      kind: 'day';
      keeps(days: Days, day: number): boolean;
    }
  | /** Takes only `failed`. */ { kind: 'state' }
);

/** Either may be the shorter, down to git's least. */
const isSameCommit = (value: string, hash: string): boolean =>
  value.length >= 4 && (hash.startsWith(value) || value.startsWith(hash));

/** `92`, `#92`, or its address. */
const PULL_REQUEST = /(?:^[#!]?|\/(?:pull|pull-requests|merge_requests)\/)(\d+)(?:$|[/?#])/;

export const FILTERS = {
  file: { kind: 'field', example: 'src/retry.ts', synonyms: ['path', 'filename'] },
  cmd: { kind: 'field', example: '"git push"', synonyms: ['command'] },
  is: { kind: 'state', example: 'failed', synonyms: ['status'] },
  project: { kind: 'facet', example: 'shop', synonyms: ['repo'] },
  by: { kind: 'facet', example: 'mira', synonyms: ['author', 'user', 'person'] },
  agent: { kind: 'facet', example: 'codex' },
  model: { kind: 'facet', example: 'opus' },
  tag: {
    kind: 'facet',
    example: 'incident',
    synonyms: ['label'],
    means: (value, tag) => value.replace(/^#/, '') === tag,
  },
  branch: { kind: 'facet', example: 'fix/retry' },
  commit: { kind: 'facet', example: '24a22e7', synonyms: ['sha'], means: isSameCommit },
  pr: {
    kind: 'facet',
    example: '92',
    synonyms: ['pull', 'mr'],
    means: (value, number) => PULL_REQUEST.exec(value)?.[1] === number,
  },
  after: {
    kind: 'day',
    example: '7d',
    synonyms: ['since'],
    keeps: ([, last], day) => last !== null && last >= day,
  },
  before: {
    kind: 'day',
    example: '2026-03-14',
    synonyms: ['until'],
    keeps: ([first], day) => first !== null && first < day,
  },
} satisfies Record<string, Filter>;

export type FilterName = keyof typeof FILTERS;
export const FILTER_NAMES = Object.keys(FILTERS) as FilterName[];

type FilterOf<Kind> = {
  [Name in FilterName]: (typeof FILTERS)[Name]['kind'] extends Kind ? Name : never;
}[FilterName];

export const isKind = <Kind extends Filter['kind']>(
  name: FilterName | undefined,
  kind: Kind,
): name is FilterOf<Kind> => name !== undefined && FILTERS[name].kind === kind;

export const synonymsOf = (name: FilterName): string[] => (FILTERS[name] as Filter).synonyms ?? [];

/** Set for a facet whose values are ids, where a part of a name would mean another. */
export function exactTestOf(name: FilterName): ((value: string, name: string) => boolean) | undefined {
  const filter: Filter = FILTERS[name];
  return filter.kind === 'facet' ? filter.means : undefined;
}

export const FACETS = FILTER_NAMES.filter((name) => isKind(name, 'facet'));

/** The names that a session goes by, or that all sessions do. */
export type Facets = Partial<Record<FilterOf<'facet'>, string[]>>;
