// Records share files, so that the site has at most 4,096 of them however large the archive is.

const NAME_RANGE = 2 ** 48;
const LENGTH_BYTES = 4;

export interface Pack {
  path: string;
  /** The names of its records, in their order in the file. */
  records: string[];
}

/** Records whose names start alike are packed together. */
export const packKey = (record: string): string => record.slice(0, 3);

/** Names are hashes, so their sum changes whenever the pack does. */
export function packOf(records: string[]): Pack {
  const sum = records.reduce((total, name) => (total + parseInt(name, 16)) % NAME_RANGE, 0);
  return { path: `text/${packKey(records[0] ?? '')}-${sum.toString(16)}.bin`, records: records.toSorted() };
}

/** A pack's file in pieces: each record after its length. */
export const packPieces = (records: Uint8Array[]): Uint8Array[] =>
  records.flatMap((record) => {
    const length = new DataView(new ArrayBuffer(LENGTH_BYTES));
    length.setUint32(0, record.length);
    return [new Uint8Array(length.buffer), record];
  });

export function recordAt(pack: Uint8Array, position: number): Uint8Array {
  const end = LENGTH_BYTES + new DataView(pack.buffer, pack.byteOffset).getUint32(0);
  return position === 0 ? pack.subarray(LENGTH_BYTES, end) : recordAt(pack.subarray(end), position - 1);
}
