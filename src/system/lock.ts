import { existsSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { hash } from 'node:crypto';

const SQLITE_BUSY = 5;
const RETRY_MS = 100;

/** The path with links resolved, as far as it exists. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

function tryLock(database: DatabaseSync): boolean {
  try {
    database.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return false;
    throw error;
  }
}

/**
 * Runs `work` while no other Sessionbook works on the folder. SQLite's lock is the operating system's,
 * so it ends with a killed process; lock files would have to be waited out.
 */
export async function withLock<Result>(
  folder: string,
  onWait: () => void,
  work: () => Promise<Result>,
): Promise<Result> {
  const name = hash('sha256', `${process.getuid?.()}:${realPath(folder)}`).slice(0, 24);
  const database = new DatabaseSync(join(tmpdir(), `sessionbook-${name}.lock`));
  try {
    if (!tryLock(database)) {
      onWait();
      while (!tryLock(database)) await setTimeout(RETRY_MS);
    }
    return await work();
  } finally {
    database.close();
  }
}
