// The filters that are about a whole session.
import {
  type Days,
  exactTestOf,
  FACETS,
  type Facets,
  type FilterName,
  FILTERS,
  isKind,
} from './filter-table.ts';
import type { Catalog } from './format.ts';
import { type Clause, parseDay } from './query.ts';
import { fold, joinKana } from './words.ts';

const plain = (text: string): string => joinKana(fold(text)).toLowerCase();

export const namesIn = (all: Facets[]): Facets =>
  Object.fromEntries(
    FACETS.map((facet) => [facet, [...new Set(all.flatMap((facets) => facets[facet] ?? []))]]),
  );

/** A value that some session has in full means only that; any other may be a part, as in `model:opus`. */
function namesMeant(facet: FilterName, value: string, known: string[]): string[] {
  const means = exactTestOf(facet);
  if (means) return known.filter((name) => means(plain(value), plain(name)));
  const same = known.filter((name) => plain(name) === plain(value));
  return same.length > 0 ? same : known.filter((name) => plain(name).includes(plain(value)));
}

/** Tests a session against the facet and day filters. A facet that is given twice accepts either value. */
export function sessionTest(clauses: Clause[], known: Facets): (facets: Facets, days: Days) => boolean {
  const facetTests = FACETS.flatMap((facet) => {
    const given = clauses.filter(({ filter }) => filter === facet);
    const accepted = new Set(given.flatMap(({ value }) => namesMeant(facet, value, known[facet] ?? [])));
    return given.length > 0
      ? (facets: Facets): boolean => (facets[facet] ?? []).some((name) => accepted.has(name))
      : [];
  });
  const dayTests = clauses.flatMap(({ filter, value }) => {
    const day = parseDay(value) ?? NaN;
    return isKind(filter, 'day') ? (days: Days): boolean => FILTERS[filter].keeps(days, day) : [];
  });
  return (facets, days) => facetTests.every((test) => test(facets)) && dayTests.every((test) => test(days));
}

/** `project` is exact, and no query can widen it. */
export function filterSubjects(catalog: Catalog, clauses: Clause[], project?: string): Catalog['subjects'] {
  const passes = sessionTest(clauses, namesIn(catalog.facets));
  return catalog.subjects.filter(([number, firstDay, lastDay]) => {
    const facets = catalog.facets[number] as Facets;
    return (
      (project === undefined || facets.project?.includes(project)) && passes(facets, [firstDay, lastDay])
    );
  });
}
