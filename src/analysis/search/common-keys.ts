// The table of a level's common keys. They are few, yet fill most of an index, and a plain list of their
// records is far quicker to write and to read than Pagefind's. Its files hold alphabetical ranges.
import { parseJson } from './source.ts';

/** A key's list has two bytes for each record: how far it is from the previous one, and its fields. */
export const ENTRY_BYTES = 2;
/** A distance too large for one entry is spread over extra entries that have no fields. */
export const LONGEST_STEP = 255;

const NEWLINE = 10;

/** Each key, and the bytes of its list. A file is this as a line of JSON, and then the lists. */
export type TableHead = [key: string, bytes: number][];

export interface CommonKeyTable {
  head: TableHead;
  lists: Uint8Array;
}

export function parseTable(file: Uint8Array): CommonKeyTable {
  const end = file.indexOf(NEWLINE);
  return { head: parseJson(file.subarray(0, end)), lists: file.subarray(end + 1) };
}

/** The numbers of the files that may hold the key. Each file's first key is in `firsts`. */
export const tablesWith = (firsts: string[], key: string, asPrefix: boolean): number[] =>
  firsts.flatMap((first, number) => {
    const next = firsts[number + 1];
    const holdsKey = first <= key && (next === undefined || key < next);
    return holdsKey || (asPrefix && first.startsWith(key)) ? number : [];
  });

/** Adds the key's fields to those of its records. True if the table has it. */
export function addFields(
  { head, lists }: CommonKeyTable,
  key: string,
  asPrefix: boolean,
  fields: Uint8Array,
): boolean {
  let [end, isFound] = [0, false];
  for (const [each, bytes] of head) {
    end += bytes;
    if (asPrefix ? !each.startsWith(key) : each !== key) continue;
    isFound = true;
    for (let at = end - bytes, record = 0; at < end; at += ENTRY_BYTES) {
      record += lists[at] as number;
      fields[record] = (fields[record] as number) | (lists[at + 1] as number);
    }
  }
  return isFound;
}
