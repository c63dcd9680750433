// One search, from query to results. The same code answers in the browser, the CLI and MCP.
import { type Candidate, findCandidates } from './candidates.ts';
import { filterSubjects } from './filters.ts';
import type { Catalog } from './format.ts';
import type { Wanted } from './hits.ts';
import { mistakeIn, parseQuery } from './query.ts';
import type { IndexReader } from './reader.ts';
import { type FileHit, type Verified, verify } from './result.ts';
import { termOf } from './terms.ts';

export interface Batch {
  matches: Verified[];
  /** Only the first batch has any. */
  files: FileHit[];
  /** False when it is known to be the last. */
  mayContinue: boolean;
}

export interface SearchScope {
  /** Only this project's sessions, whatever the query says. */
  project?: string;
  signal?: AbortSignal;
}

/** Results are put in their final order in batches of this size, so a longer list starts like a shorter one. */
const BATCH = 5;
const MOST_READS_AT_ONCE = 24;
const MOST_FILES = 5;
const MOST_READS_FOR_FILES = 2;

/** From the best results or, if they changed no such file, from the best sessions that did. */
async function findFiles(
  index: IndexReader,
  subjects: Catalog['subjects'],
  wanted: Wanted,
  best: Verified[],
): Promise<FileHit[]> {
  let files = best.flatMap((match) => match.files);
  if (files.length === 0 && best.length === BATCH && wanted.terms.length > 0) {
    const changers = await findCandidates(index, subjects, wanted, false, 'change');
    const reading = changers
      .slice(0, MOST_READS_FOR_FILES)
      .map((candidate) => verify(index, candidate, wanted));
    files = (await Promise.all(reading)).flatMap((match) => match?.files ?? []);
  }
  return [...new Map(files.map((file) => [file.path, file])).values()].slice(0, MOST_FILES);
}

/** Yields the results best first, and reads only as far as it is asked to. Yields at least one batch. */
export async function* search(
  index: IndexReader,
  query: string,
  { project, signal }: SearchScope = {},
): AsyncGenerator<Batch, void> {
  const clauses = mistakeIn(query) ? [] : parseQuery(query);
  const textual = clauses.filter(({ filter }) => !filter || filter === 'file' || filter === 'cmd');
  const wanted: Wanted = {
    terms: textual.flatMap((clause) => termOf(clause) ?? []),
    onlyFailed: clauses.some(({ filter }) => filter === 'is'),
  };
  const asksNothing = wanted.terms.length === 0 && (clauses.length === 0 || textual.length > 0);
  let subjects = asksNothing ? [] : filterSubjects(index.catalog, clauses, project);

  const found: Verified[] = [];
  const matched = new Set<Candidate['subject']>();
  let isFirst = true;
  async function nextBatch(mayContinue: boolean): Promise<Batch> {
    const matches = found.splice(0, BATCH).sort((a, b) => b.score - a.score);
    const files = isFirst ? await findFiles(index, subjects, wanted, matches) : [];
    isFirst = false;
    return { matches, files, mayContinue: mayContinue || found.length > 0 };
  }

  // Whole words come first. They are also far cheaper to look up, and usually fill the screen.
  const passes = wanted.terms.some(({ open }) => open) ? [false, true] : [false];
  for (const prefixes of passes) {
    subjects = subjects.filter((subject) => !matched.has(subject));
    const waiting = subjects.length > 0 ? await findCandidates(index, subjects, wanted, prefixes) : [];
    for (let misses = 0; waiting.length > 0;) {
      signal?.throwIfAborted();
      const next = waiting.splice(
        0,
        Math.min(BATCH - found.length + Math.floor(misses / 2), MOST_READS_AT_ONCE),
      );
      const outcomes = await Promise.all(next.map((candidate) => verify(index, candidate, wanted)));
      for (const [at, outcome] of outcomes.entries()) {
        if (outcome) {
          found.push(outcome);
          matched.add((next[at] as Candidate).subject);
        } else misses++;
      }
      while (found.length >= BATCH) yield nextBatch(waiting.length > 0 || prefixes !== passes.at(-1));
    }
  }
  yield nextBatch(false);
}
