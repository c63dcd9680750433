// One search, from query to results. The same code answers in the browser, the CLI and MCP.
import { type Candidate, findCandidates } from './candidates.ts';
import { fileFinder } from './file-hits.ts';
import { isKind } from './filter-table.ts';
import { filterSubjects } from './filters.ts';
import type { Wanted } from './hits.ts';
import type { IndexReader } from './reader.ts';
import { type Fallback, type Reading, readingsOf } from './readings.ts';
import { type FileHit, type Verified, verify } from './result.ts';
import { remember } from './source.ts';
import { termOf, wordsAmong } from './terms.ts';

export interface Batch {
  matches: Verified[];
  /** Only the first batch has any. */
  files: FileHit[];
  /** False when it is known to be the last. */
  mayContinue: boolean;
  /** Set when the query as typed found nothing. */
  fallback?: Fallback;
}

export interface SearchScope {
  /** Only this project's sessions, whatever the query says. */
  project?: string;
  signal?: AbortSignal;
}

/** Results are put in their final order in batches of this size, so a longer list starts like a shorter one. */
const BATCH = 5;
const MOST_READS_AT_ONCE = 24;

/** One look through the candidates. */
interface Pass {
  prefixes: boolean;
  /** Takes only sessions with the words in a row, and ends after so many that turn out not to have them. */
  patience?: number;
}

/** Words in a row come first, then whole words, which are far cheaper to look up than longer ones. */
function passesFor({ terms }: Wanted): Pass[] {
  if (terms.some(({ optional }) => optional)) return [{ prefixes: true }];
  const { length } = wordsAmong(terms);
  return [
    // The index is often wrong about two words, and seldom about three.
    ...(length > 1 ? [{ prefixes: false, patience: length > 2 ? MOST_READS_AT_ONCE : BATCH - 1 }] : []),
    { prefixes: false },
    ...(terms.some(({ keys }) => keys.some(({ open }) => open)) ? [{ prefixes: true }] : []),
  ];
}

async function* searchAs(
  index: IndexReader,
  { clauses, fallback }: Reading,
  { project, signal }: SearchScope,
): AsyncGenerator<Batch, void> {
  const textual = clauses.filter(({ filter }) => !filter || isKind(filter, 'field'));
  const wanted: Wanted = {
    terms: textual.flatMap((clause) => termOf(clause) ?? []),
    onlyFailed: clauses.some(({ filter }) => isKind(filter, 'state')),
  };
  const asksNothing = wanted.terms.length === 0 && (clauses.length === 0 || textual.length > 0);
  const subjects = asksNothing ? [] : filterSubjects(index.catalog, clauses, project);

  const findFiles = fileFinder(index, subjects, wanted);
  const found: Verified[] = [];
  const matched = new Set<Candidate['subject']>();
  let isFirst = true;
  async function nextBatch(mayContinue: boolean): Promise<Batch> {
    const matches = found.splice(0, BATCH).sort((a, b) => b.score - a.score);
    const files = isFirst ? await findFiles(matches, matches.length === BATCH) : [];
    isFirst = false;
    return { matches, files, mayContinue: mayContinue || found.length > 0, fallback };
  }

  // A pass may go over what the previous one looked up and read.
  const candidatesOf = remember(1, (prefixes: boolean) => findCandidates(index, subjects, wanted, prefixes));
  const outcomeOf = remember(MOST_READS_AT_ONCE, (candidate: Candidate) => verify(index, candidate, wanted));
  const passes = subjects.length > 0 ? passesFor(wanted) : [];
  for (const pass of passes) {
    const { prefixes, patience = Infinity } = pass;
    const fits = ({ inARow }: Candidate | Verified): boolean => inARow || patience === Infinity;
    const waiting = (await candidatesOf(prefixes)).filter(
      (candidate) => fits(candidate) && !matched.has(candidate.subject),
    );
    for (let misses = 0; waiting.length > 0 && misses < patience;) {
      signal?.throwIfAborted();
      const next = waiting.splice(
        0,
        Math.min(BATCH - found.length + Math.floor(misses / 2), MOST_READS_AT_ONCE),
      );
      const outcomes = await Promise.all(next.map(outcomeOf));
      for (const [at, outcome] of outcomes.entries()) {
        if (outcome && fits(outcome)) {
          found.push(outcome);
          matched.add((next[at] as Candidate).subject);
        } else misses++;
      }
      while (found.length >= BATCH) yield nextBatch(waiting.length > 0 || pass !== passes.at(-1));
    }
  }
  yield nextBatch(false);
}

/** Yields the results best first, and reads only as far as it is asked to. Yields at least one batch. */
export async function* search(
  index: IndexReader,
  query: string,
  scope: SearchScope = {},
): AsyncGenerator<Batch, void> {
  for (const reading of readingsOf(query)) {
    const batches = searchAs(index, reading, scope);
    const first = (await batches.next()).value as Batch;
    if (first.matches.length === 0) continue;
    yield first;
    return yield* batches;
  }
  yield { matches: [], files: [], mayContinue: false };
}
