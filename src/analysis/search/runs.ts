// Which words follow which, as bits for each run of two or three. It spares a phrase or path made of
// common words from reading most of the archive: a record that lacks one of its bits cannot hold it.
import { mixHash, SHORTEST_PREFIX } from './words.ts';

const HASH_BITS = 16;
export const RUN_ROWS = 2 ** HASH_BITS;
/** What one row costs on a host that ignores range requests. */
const FILE_BYTES = 49_152;

/** Of a run's last word, which may still be being typed, only the start counts. */
export function startHash(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end && at < start + SHORTEST_PREFIX; at++)
    hash = mixHash(hash, text.charCodeAt(at));
  return hash;
}

export const pairRow = (first: number, lastStart: number): number =>
  Math.imul(Math.imul(first, 0x85ebca6b) + lastStart, 0x9e3779b1) >>> (32 - HASH_BITS);

/** A triple has two bits, which makes a chance match rarer: `last` is its last word's start, or all of it. */
export const tripleRow = (first: number, second: number, last: number): number =>
  pairRow(Math.imul(first + 1, 0xc2b2ae35) ^ second, last);

export const hasBit = (bits: Uint8Array, at: number): boolean =>
  ((bits[at >> 3] as number) & (1 << (at & 7))) > 0;

export function setBit(bits: Uint8Array, at: number): void {
  bits[at >> 3] = (bits[at >> 3] as number) | (1 << (at & 7));
}

/** A row has a bit for each record, so that a query reads only the rows of its own runs. */
export function runLayout(records: number): { rowBytes: number; rowsPerFile: number } {
  const rowBytes = Math.max(1, Math.ceil(records / 8));
  return { rowBytes, rowsPerFile: 8 * Math.ceil(FILE_BYTES / rowBytes / 8) };
}

/** Turns each record's own bits into the files of rows. A record without bits matches nothing. */
export function* runFiles(signatures: (Uint8Array | undefined)[]): Generator<Uint8Array> {
  const { rowBytes, rowsPerFile } = runLayout(signatures.length);
  for (let firstRow = 0; firstRow < RUN_ROWS; firstRow += rowsPerFile) {
    const rows = Math.min(rowsPerFile, RUN_ROWS - firstRow);
    const file = new Uint8Array(rows * rowBytes);
    for (let record = 0; record < signatures.length; record++) {
      const signature = signatures[record];
      for (let row = 0; signature && row < rows; row += 8) {
        for (let bits = signature[(firstRow + row) >> 3] as number; bits > 0; bits &= bits - 1)
          setBit(file, (row + 31 - Math.clz32(bits & -bits)) * rowBytes * 8 + record);
      }
    }
    yield file;
  }
}
