// The changed files that are listed above the results.
import { findCandidates } from './candidates.ts';
import type { Catalog } from './format.ts';
import type { Wanted } from './hits.ts';
import type { IndexReader } from './reader.ts';
import { type FileHit, type Verified, verify } from './result.ts';

const MOST_FILES = 5;
const MOST_READS_FOR_FILES = 2;

/** From the best results or, if they changed no such file, from the best sessions that did. */
export async function findFiles(
  index: IndexReader,
  subjects: Catalog['subjects'],
  wanted: Wanted,
  best: Verified[],
  mayBeMore: boolean,
): Promise<FileHit[]> {
  let files = best.flatMap((match) => match.files);
  if (files.length === 0 && mayBeMore && wanted.terms.length > 0) {
    const changers = await findCandidates(index, subjects, wanted, false, 'change');
    const reading = changers
      .slice(0, MOST_READS_FOR_FILES)
      .map((candidate) => verify(index, candidate, wanted));
    files = (await Promise.all(reading)).flatMap((match) => match?.files ?? []);
  }
  return [...new Map(files.map((file) => [file.url, file])).values()].slice(0, MOST_FILES);
}
