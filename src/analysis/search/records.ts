// Cuts a family's or note's passages into records, so that finding a hit never reads much text.
import type { Page, Passage, ResultSubject, TextRecord } from './format.ts';

const FIRST_SIZE = 100_000;
/** Records grow this much each, so that a huge session does not become a huge number of files. */
const GROWTH = 1.03;
const LARGEST_SIZE = 1_500_000;
/** A phrase up to this long is found even where a passage had to be cut. */
const OVERLAP = 400;

/** The last white space shortly before `at`, or else `at`. */
function breakBefore(text: string, at: number): number {
  const space = text.slice(at - OVERLAP, at).search(/\s\S*$/);
  return space < 0 ? at : at - OVERLAP + space;
}

function* slices(passage: Passage): Generator<Passage> {
  const { text } = passage;
  let start = 0;
  while (text.length - start > FIRST_SIZE) {
    const end = breakBefore(text, start + FIRST_SIZE);
    yield { ...passage, text: text.slice(start, end) };
    start = breakBefore(text, end - OVERLAP);
  }
  yield start === 0 ? passage : { ...passage, text: text.slice(start) };
}

/** Each passage names one of `pages`; a record keeps only those that it needs. */
export function* recordsOf(
  subject: ResultSubject,
  pages: Page[],
  passages: Iterable<Passage>,
): Generator<TextRecord> {
  let record: TextRecord = { subject, pages: [], passages: [] };
  let [size, limit] = [0, FIRST_SIZE];
  for (const passage of passages) {
    for (const slice of slices(passage)) {
      if ((size > limit && slice.anchor !== record.passages.at(-1)?.anchor) || size > 2 * limit) {
        yield record;
        record = { subject, pages: [], passages: [] };
        [size, limit] = [0, Math.min(limit * GROWTH, LARGEST_SIZE)];
      }
      const page = pages[slice.page] as Page;
      if (record.pages.at(-1) !== page) record.pages.push(page);
      record.passages.push({ ...slice, page: record.pages.length - 1 });
      size += slice.text.length;
    }
  }
  yield record;
}
