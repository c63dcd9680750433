// Zstandard files of many frames. Some Node releases stop silently after the first, so frames are split here.
import { constants, zstdDecompressSync } from 'node:zlib';
import { LIMITS, pastLimit } from './limits.ts';

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const DICTIONARY_ID_SIZES = [0, 1, 2, 4];

const startsFrame = (bytes: Buffer, start: number): boolean =>
  start + 4 <= bytes.length && bytes.readUInt32LE(start) === 0xfd2fb528;

/** A frame of metadata, such as pzstd writes. */
const startsSkippable = (bytes: Buffer, start: number): boolean =>
  start + 8 <= bytes.length && bytes.readUInt32LE(start) >>> 4 === 0x184d2a5;

export const isZstd = (head: Buffer): boolean => startsFrame(head, 0) || startsSkippable(head, 0);

/** Past the end of `bytes` if they stop inside the frame. */
function frameEnd(bytes: Buffer, start: number): number {
  if (startsSkippable(bytes, start)) return start + 8 + bytes.readUInt32LE(start + 4);
  const descriptor = bytes[start + 4] ?? 0;
  const singleSegment = (descriptor >> 5) & 1;
  const contentSize = descriptor >> 6 ? 1 << (descriptor >> 6) : singleSegment;
  let end = start + 6 - singleSegment + DICTIONARY_ID_SIZES[descriptor & 3]! + contentSize;
  while (end + 3 <= bytes.length) {
    const header = bytes.readUIntLE(end, 3);
    end += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
    if (header & 1) return end + (descriptor & 4);
  }
  return Infinity;
}

/** Undefined if the frame is damaged. Of a torn frame, the finished blocks. */
function decode(frame: Buffer): Buffer | undefined {
  try {
    return zstdDecompressSync(frame, {
      finishFlush: constants.ZSTD_e_flush,
      maxOutputLength: LIMITS.unpacked,
      // The default of 16 KB for each of 100,000 tiny frames keeps the garbage collector busy.
      chunkSize: Math.min(1024 * 1024, Math.max(1024, frame.length * 4)),
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw new Error(pastLimit('a decompressed frame', LIMITS.unpacked));
  }
}

/** The text of each frame in turn, and undefined for each damaged stretch. */
export function* decodeFrames(head: Buffer, rest: Iterable<Buffer>): Generator<Buffer | undefined> {
  let start = 0;
  // Recognising a log takes only its first frame.
  const firstEnd = frameEnd(head, 0);
  const first = firstEnd <= head.length && startsFrame(head, 0) && decode(head.subarray(0, firstEnd));
  if (first) {
    yield first;
    start = firstEnd;
  }
  const bytes = Buffer.concat([head, ...rest]);
  while (start + 8 <= bytes.length) {
    if (startsSkippable(bytes, start)) {
      start = frameEnd(bytes, start);
      continue;
    }
    const end = startsFrame(bytes, start) ? frameEnd(bytes, start) : start;
    const text = end > start ? decode(bytes.subarray(start, end)) : undefined;
    if (text && end <= bytes.length) {
      yield text;
      start = end;
      continue;
    }
    // Only damage calls for a search: a false match inside data just fails to decode in its turn.
    const next = bytes.indexOf(MAGIC, start + 1);
    yield next < 0 ? text : undefined;
    if (next < 0) return;
    start = next;
  }
}
