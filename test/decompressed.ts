import { gunzipSync, zstdDecompressSync } from 'node:zlib';

const ZSTD_START = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** What a file holds: gzipped, as records of the search index one after another, or plain. */
export function decompressed(file: Uint8Array): Buffer {
  const bytes = Buffer.from(file);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return gunzipSync(bytes);
  const records = [];
  for (let at = bytes.indexOf(ZSTD_START); at >= 0; at = bytes.indexOf(ZSTD_START, at + 1))
    records.push(zstdDecompressSync(bytes.subarray(at)));
  return records.length > 0 ? Buffer.concat(records) : bytes;
}
