// What a query that found nothing may have meant. It is only offered, since `name:value` may be real text.
import { isOneSlipFrom } from '../../model/slip.ts';
import { type Facets, FILTER_NAMES, type FilterName, isKind, synonymsOf } from './filter-table.ts';
import { type Clause, parseQuery } from './query.ts';

const SHORTEST_GUESSED = 3;

function filterLike(name: string): FilterName | undefined {
  const isLike = (filter: string): boolean =>
    name.length >= SHORTEST_GUESSED && (filter.startsWith(name) || isOneSlipFrom(name, filter));
  return (
    FILTER_NAMES.find((filter) => filter === name || synonymsOf(filter).includes(name)) ??
    FILTER_NAMES.find(isLike)
  );
}

/** A known name, or one word of it. */
function nameLike(value: string, names: string[]): string | undefined {
  const known = [...new Set(names)].map((name) => name.toLowerCase()).sort();
  if (value.length < SHORTEST_GUESSED || known.some((name) => name.includes(value))) return undefined;
  return [...known, ...known.flatMap((name) => name.split(/[\s_-]/))].find((name) =>
    isOneSlipFrom(value, name),
  );
}

function withKnownValue({ filter, value, source }: Clause, known: Facets): string {
  if (isKind(filter, 'state')) return /^(fail|err)/i.test(value) ? 'is:failed' : source;
  const name = isKind(filter, 'facet') && nameLike(value.toLowerCase(), known[filter] ?? []);
  return name ? `${filter}:${/\s/.test(name) ? `"${name}"` : name}` : source;
}

interface Named {
  project: string;
  person?: string;
  label?: { tags?: string[] };
}

/** The names that are known without reading a session or the index. */
export const namesOf = (families: { members: [Named, ...Named[]] }[]): Facets => ({
  project: families.map(({ members }) => members[0].project),
  by: families.flatMap(({ members }) => members[0].person ?? []),
  tag: families.flatMap(({ members }) => members.flatMap(({ label }) => label?.tags ?? [])),
});

/** Mends misspelt filters, a space after their colon, and names that are nearly `known`. */
export function correctionOf(query: string, known: Facets): string | undefined {
  const renamed = query.replace(
    /["“][^"”]*["”]?|(?<!\S)([a-z]+)[:：]\s*(?=[^\s:])/gi,
    (whole, name?: string) => {
      const filter = name && filterLike(name.toLowerCase());
      return filter && whole.slice(0, -1).toLowerCase() !== filter ? `${filter}:` : whole;
    },
  );
  const corrected = parseQuery(renamed).map((clause) => withKnownValue(clause, known));
  const typed = parseQuery(query).map(({ source }) => source);
  return corrected.join(' ') === typed.join(' ') ? undefined : corrected.join(' ');
}
