// Which words follow which, as bits for each run of two or three. It spares a phrase or path made of
// common words from reading most of the archive: a record that lacks one of its bits cannot hold it.
import { mixHash, SHORTEST_PREFIX } from './words.ts';

const HASH_BITS = 16;
export const RUN_ROWS = 2 ** HASH_BITS;
/** What one row costs on a host that ignores range requests. */
const FILE_BYTES = 49_152;
/** Keeps a level to 1,024 files. */
const FEWEST_ROWS = 64;

/** Of a run's last word, which may still be being typed, only the start counts. */
export function startHash(codes: Uint16Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end && at < start + SHORTEST_PREFIX; at++)
    hash = mixHash(hash, codes[at] as number);
  return hash;
}

/** A pair has two bits, which makes a chance match rarer: `last` is its last word's start, or all of it. */
export const pairRow = (first: number, last: number): number =>
  Math.imul(Math.imul(first, 0x85ebca6b) + last, 0x9e3779b1) >>> (32 - HASH_BITS);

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
  return { rowBytes, rowsPerFile: Math.max(FEWEST_ROWS, 8 * Math.ceil(FILE_BYTES / rowBytes / 8)) };
}

/** Moves the four bits of a number to the lowest bit of a byte each. */
const spread = (bits: number): number => Math.imul(bits, 0x204081) & 0x01010101;

/** Turns each record's own bits into the files of rows, eight records and eight rows at a time. */
export function* runFiles(signatures: Uint8Array[]): Generator<Uint8Array> {
  const { rowBytes, rowsPerFile } = runLayout(signatures.length);
  for (let firstRow = 0; firstRow < RUN_ROWS; firstRow += rowsPerFile) {
    const rows = Math.min(rowsPerFile, RUN_ROWS - firstRow);
    const file = new Uint8Array(rows * rowBytes);
    for (let column = 0; column < rowBytes; column++) {
      const eight = signatures.slice(column * 8, column * 8 + 8);
      for (let row = 0; row < rows; row += 8) {
        let low = 0;
        let high = 0;
        for (let record = 0; record < eight.length; record++) {
          const bits = (eight[record] as Uint8Array)[(firstRow + row) >> 3] as number;
          low |= spread(bits & 15) << record;
          high |= spread(bits >> 4) << record;
        }
        for (let byte = 0; byte < 4; byte++) {
          file[(row + byte) * rowBytes + column] = low >> (byte * 8);
          file[(row + byte + 4) * rowBytes + column] = high >> (byte * 8);
        }
      }
    }
    yield file;
  }
}
