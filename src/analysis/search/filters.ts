// The filters that are about a whole session.
import { type Catalog, type Facet, FACETS, type Facets } from './format.ts';
import { type Clause, parseDay } from './query.ts';
import { fold } from './words.ts';

const plain = (text: string): string => fold(text).toLowerCase();

export const namesIn = (all: Facets[]): Facets =>
  Object.fromEntries(
    FACETS.map((facet) => [facet, [...new Set(all.flatMap((facets) => facets[facet]))]]),
  ) as Facets;

/** A value that some session has in full means only that; any other may be a part, as in `model:opus`. */
function facetTest(known: string[], facet: Facet, values: string[]): (facets: Facets) => boolean {
  const accepted = new Set(
    values.map(plain).flatMap((value) => {
      const same = known.filter((name) => plain(name) === value);
      return same.length > 0 ? same : known.filter((name) => plain(name).includes(value));
    }),
  );
  return (facets) => values.length === 0 || facets[facet].some((name) => accepted.has(name));
}

/** A filter that is given twice accepts either value. `project` is exact, and no query can widen it. */
export function filterSubjects(catalog: Catalog, clauses: Clause[], project?: string): Catalog['subjects'] {
  const valuesOf = (name: string): string[] =>
    clauses.filter(({ filter }) => filter === name).map(({ value }) => value);
  const names = namesIn(catalog.facets);
  const tests = FACETS.map((facet) => facetTest(names[facet], facet, valuesOf(facet)));
  const passes = catalog.facets.map(
    (facets) =>
      (project === undefined || facets.project.includes(project)) && tests.every((test) => test(facets)),
  );
  const [after, before] = ['after', 'before'].map((name) =>
    valuesOf(name).map((value) => parseDay(value) ?? NaN),
  ) as [number[], number[]];
  return catalog.subjects.filter(
    ([facets, firstDay, lastDay]) =>
      passes[facets] &&
      after.every((day) => (lastDay ?? NaN) >= day) &&
      before.every((day) => (firstDay ?? NaN) < day),
  );
}
