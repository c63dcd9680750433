// The bytes of logs, and of the files that lie beside them.
import { closeSync, openSync, readFileSync, readSync, realpathSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, posix, sep } from 'node:path';
import { decodeText } from '../../system/files.ts';
import { LIMITS } from './limits.ts';
import type { LogFile } from './reader.ts';
import { unpack, zipMember } from './zip.ts';

const HEAD_SIZE = 16 * 1024;
const CHUNK_SIZE = 1024 * 1024;

export const inHome = (env: NodeJS.ProcessEnv, ...names: string[]): string =>
  join(env.HOME || homedir(), ...names);

export const toLogFile = (path: string, { size, mtimeMs, ctimeMs }: Stats): LogFile => ({
  path,
  size,
  stamp: `${size}:${mtimeMs}:${ctimeMs}`,
});

/** The path for messages, and for telling where a file lies; a ZIP counts as a folder. */
export const fullPath = ({ path, member }: LogFile): string =>
  member === undefined ? path : `${path}${sep}${member.replaceAll('/', sep)}`;

/** The file's bytes in order, a short head first. */
export function* readChunks(file: LogFile): Generator<Buffer> {
  if (file.member !== undefined) return yield unpack(file);
  const descriptor = openSync(file.path, 'r');
  try {
    for (let size = HEAD_SIZE; ; size = Math.min(CHUNK_SIZE, Math.max(HEAD_SIZE, file.size))) {
      const chunk = Buffer.allocUnsafe(size);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The end of a file on disk. */
export function readTail(file: LogFile): Buffer {
  const tail = Buffer.allocUnsafe(HEAD_SIZE);
  const descriptor = openSync(file.path, 'r');
  try {
    return tail.subarray(0, readSync(descriptor, tail, { position: Math.max(0, file.size - HEAD_SIZE) }));
  } finally {
    closeSync(descriptor);
  }
}

/** A side file, whole. Undefined if it is missing, unreadable or past the limit. */
export function readBytes(file: LogFile | undefined): Buffer | undefined {
  if (!file || file.size > LIMITS.sideFile) return undefined;
  try {
    return file.member === undefined ? readFileSync(file.path) : unpack(file);
  } catch {
    return undefined;
  }
}

export function readSideText(file: LogFile | undefined): string | undefined {
  const bytes = readBytes(file);
  return bytes && decodeText(bytes);
}

/**
 * The regular file `name` in `folder`, which is relative to the log's own folder, on disk or in its ZIP.
 * `folder` must come from the layout. `name` may come from the log: neither it nor a link leads outside.
 */
export function sideFile(log: LogFile, folder: string, name: string): LogFile | undefined {
  if (name.split(/[\\/]/).some((part) => part === '..' || part === '')) return undefined;
  try {
    if (log.member !== undefined) return zipMember(log, posix.join(posix.dirname(log.member), folder, name));
    const root = join(realpathSync.native(dirname(log.path)), folder, sep);
    const path = realpathSync.native(join(root, name));
    if (!path.startsWith(root)) return undefined;
    const stats = statSync(path);
    return stats.isFile() ? toLogFile(path, stats) : undefined;
  } catch {
    return undefined;
  }
}
