import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import stubborn from 'stubborn-fs';

export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

const MOST_BYTES_PER_CODE = 3;

/**
 * The pieces as UTF-8, and where each ends. Never joins them first: one wide character would double the size of
 * the whole, and slow the encoder. Room for the most that they could take is cheaper than measuring them.
 */
export function encodePieces(pieces: string[]): { bytes: Buffer; ends: number[] } {
  const room = Buffer.allocUnsafe(
    pieces.reduce((size, piece) => size + MOST_BYTES_PER_CODE * piece.length, 0),
  );
  let size = 0;
  const ends = pieces.map((piece) => (size += room.write(piece, size, MOST_BYTES_PER_CODE * piece.length)));
  return { bytes: room.subarray(0, size), ends };
}

export const readText = (file: string): string => decodeText(readFileSync(file));

/** Sorted, and empty for a folder that does not exist. */
export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Node's own recursive `mkdir` never returns where a file system refuses new entries, as /proc does. */
export function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!existsSync(folder)) throw error;
  }
}

const RENAME_PATIENCE_MS = 3000;

/** Keeps trying, because Windows refuses to rename a file while a virus scanner or an indexer has it open. */
export const rename = (from: string, to: string): void =>
  stubborn.retry.renameSync({ timeout: RENAME_PATIENCE_MS })(from, to);

/**
 * Readers see the old file or the new one, never a part. `durable` also holds across a power cut.
 * Not write-file-atomic, which takes a short write on a full disk for a whole one.
 */
export function writeAtomically(
  file: string,
  content: string | Uint8Array,
  { durable = false, mode }: { durable?: boolean; mode?: number } = {},
): void {
  makeFolder(dirname(file));
  const temporary = `${file}.${process.pid}`;
  try {
    writeFileSync(temporary, content, { flush: durable, mode });
    rename(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Changes whenever the file may have; `ctime` catches tools that restore `mtime`. */
export function stampOf(file: string): string {
  const { size, mtimeMs, ctimeMs } = statSync(file);
  return `${size}:${mtimeMs}:${ctimeMs}`;
}

/** A short key for change detection. */
export const hashOf = (content: string | Uint8Array): string =>
  hash('sha256', content, 'base64url').slice(0, 16);

export const keyOf = (...values: unknown[]): string => hashOf(JSON.stringify(values));

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
