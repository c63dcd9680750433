// The changed files that are listed above the results.
import { findCandidates } from './candidates.ts';
import type { Catalog } from './format.ts';
import type { Wanted } from './hits.ts';
import type { IndexReader } from './reader.ts';
import { type FileHit, type Verified, verify } from './result.ts';

const MOST_FILES = 5;
const MOST_READS_FOR_FILES = 2;

async function filesOfChangers(
  index: IndexReader,
  subjects: Catalog['subjects'],
  wanted: Wanted,
): Promise<FileHit[]> {
  const changers =
    wanted.terms.length > 0 && subjects.length > 0
      ? await findCandidates(index, subjects, wanted, false, 'change')
      : [];
  const reading = changers
    .slice(0, MOST_READS_FOR_FILES)
    .map((candidate) => verify(index, candidate, wanted));
  return (await Promise.all(reading)).flatMap((match) => match?.files ?? []);
}

/**
 * Takes the files from the best results or, if they changed no such file, from the best sessions that did.
 * Those are read from the start, beside the results, which saves a round trip.
 */
export function fileFinder(
  index: IndexReader,
  subjects: Catalog['subjects'],
  wanted: Wanted,
): (best: Verified[], mayBeMore: boolean) => Promise<FileHit[]> {
  const elsewhere = filesOfChangers(index, subjects, wanted);
  // Avoids an unhandled rejection; the error is thrown below.
  elsewhere.catch(() => {});
  return async (best, mayBeMore) => {
    const own = best.flatMap((match) => match.files);
    // Waited for in any case, so that no read outlasts the search.
    const others = await elsewhere;
    const files = own.length === 0 && mayBeMore ? others : own;
    return [...new Map(files.map((file) => [file.url, file])).values()].slice(0, MOST_FILES);
  };
}
