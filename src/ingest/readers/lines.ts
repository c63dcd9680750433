// A log's lines, one at a time, whether it is plain, compressed or inside a ZIP.
import { messageOf } from '../../model/errors.ts';
import { readChunks } from './files.ts';
import { isObject, parseJson, type JsonObject } from './json.ts';
import { LIMITS, pastLimit } from './limits.ts';
import type { LogFile, LogLine } from './reader.ts';
import { decodeFrames, isZstd } from './zstd.ts';

const LF = 0x0a;

/** Never throws: what cannot be read is a `damage` line. An unfinished last line is dropped silently. */
export function* readLines(file: LogFile): Generator<LogLine> {
  let line = 0;
  let damaged = 0;
  try {
    for (const parsed of parseLines(readText(file))) {
      line = parsed.line;
      if ('damage' in parsed && ++damaged > LIMITS.damagedLines) {
        throw new Error(`more than ${LIMITS.damagedLines} lines are damaged`);
      }
      yield parsed;
      if (line >= (file.firstLines ?? Infinity)) return;
    }
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).syscall
      ? `the system reports ${(error as NodeJS.ErrnoException).code}`
      : messageOf(error);
    yield { line: line + 1, damage: `Reading stopped because ${cause}` };
  }
}

/** The first line that is a record. */
export function firstRecord(lines: Iterable<LogLine>): JsonObject {
  for (const line of lines) if ('record' in line) return line.record;
  return {};
}

/** Pieces of UTF-8, with undefined for a stretch that is lost. */
function* readText(file: LogFile): Generator<Buffer | undefined> {
  if (file.size > LIMITS.log) throw new Error(pastLimit('the log', LIMITS.log));
  const chunks = readChunks(file);
  try {
    const head: Buffer | undefined = chunks.next().value;
    if (!head) return;
    if (!isZstd(head)) {
      yield head;
      return yield* chunks;
    }
    let [size, frames] = [0, 0];
    for (const text of decodeFrames(head, chunks)) {
      if (++frames > LIMITS.frames) throw new Error(`the log has more than ${LIMITS.frames} frames`);
      size += text?.length ?? 0;
      if (size > LIMITS.log) throw new Error(pastLimit('the decompressed log', LIMITS.log));
      yield text;
    }
  } finally {
    chunks.return(undefined);
  }
}

function* parseLines(pieces: Iterable<Buffer | undefined>): Generator<LogLine> {
  let line = 1;
  // The start of a line that goes on in the next piece. Past the limit, only its size is kept.
  let begun: Buffer[] = [];
  let size = 0;
  const finish = (piece: Buffer, start: number, end: number): LogLine | undefined => {
    const parts = begun;
    const length = size + end - start;
    if (size > 0) [begun, size] = [[], 0];
    if (length > LIMITS.line) return { line, damage: pastLimit('The line', LIMITS.line) };
    if (length === 0) return undefined;
    return parts.length === 0
      ? parseLine(piece.toString('utf8', start, end), line)
      : parseLine(Buffer.concat([...parts, piece.subarray(start, end)]).toString(), line);
  };

  for (const piece of pieces) {
    if (!piece) {
      [begun, size] = [[], 0];
      yield { line: line++, damage: 'A compressed frame is damaged' };
      continue;
    }
    let start = 0;
    for (let end = piece.indexOf(LF); end >= 0; end = piece.indexOf(LF, start)) {
      const parsed = finish(piece, start, end);
      if (parsed) yield parsed;
      if (line++ > LIMITS.lines) throw new Error(`the log has more than ${LIMITS.lines} lines`);
      start = end + 1;
    }
    size += piece.length - start;
    if (size > LIMITS.line) begun = [];
    else if (start < piece.length) begun.push(piece.subarray(start));
  }
  const tooLong = size > LIMITS.line;
  const last = finish(Buffer.alloc(0), 0, 0);
  if (last && (tooLong || 'record' in last)) yield last;
}

function parseLine(text: string, line: number): LogLine | undefined {
  // Trimming takes a BOM and a CR too.
  const json = text.trim();
  if (json === '') return undefined;
  const record = json[0] === '{' ? parseJson(json) : undefined;
  return isObject(record) ? { line, record } : { line, damage: 'The line is not a JSON object' };
}
