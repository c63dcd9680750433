import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { makeFolder } from './files.ts';

const SQLITE_BUSY = 5;
const RETRY_MS = 100;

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
 * Runs `work` while no other Sessionbook holds the lock. `file` lies with what it guards, so that every
 * process finds the same one, and stays there empty. SQLite's lock is the operating system's, so it ends
 * with a killed process; a lock that is a file's existence would have to be waited out.
 */
export async function withLock<Result>(
  file: string,
  work: () => Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  makeFolder(dirname(file));
  const database = new DatabaseSync(file);
  try {
    if (!tryLock(database)) {
      onWait?.();
      while (!tryLock(database)) await setTimeout(RETRY_MS);
    }
    return await work();
  } finally {
    database.close();
  }
}
