// Another program's database, read while it may be in use and with nothing left beside it.
import { existsSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { stampOf } from '../../system/files.ts';

const BUSY_TIMEOUT_MS = 5000;
const WITHOUT_LOCKS = process.platform === 'win32' ? 'win32-none' : 'unix-none';

export const isSqlite = (head: Buffer): boolean => head.toString('latin1', 0, 16) === 'SQLite format 3\0';

/** A plain read-only connection would create the `-wal` and `-shm` files, and leave them there. */
function accessTo(path: string): { parameters: string; setUp?: string; isLocked?: true } {
  if (!existsSync(`${path}-wal`)) return { parameters: 'immutable=1' };
  if (existsSync(`${path}-shm`)) return { parameters: 'readonly_shm=1', isLocked: true };
  // A copy: nobody has it open, and in this mode SQLite indexes the WAL in memory.
  return { parameters: `vfs=${WITHOUT_LOCKS}`, setUp: 'PRAGMA locking_mode = EXCLUSIVE' };
}

/** Calls `read` on one consistent state of the database; again if its owner started to write meanwhile. */
export function readDatabase<Result>(path: string, read: (database: DatabaseSync) => Result): Result {
  const sqlite = process.getBuiltinModule('node:sqlite');
  const stamp = stampOf(path);
  const { parameters, setUp, isLocked } = accessTo(path);
  const location = new URL(`${pathToFileURL(path).href}?${parameters}`);
  const database = new sqlite.DatabaseSync(location, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    if (setUp) database.exec(setUp);
    database.exec('BEGIN');
    const result = read(database);
    if (isLocked || stampOf(path) === stamp) return result;
  } finally {
    database.close();
  }
  return readDatabase(path, read);
}
