import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { makeFolder } from './files.ts';

const SQLITE_BUSY = 5;
const RETRY_MS = 100;
const BRIEF_TRIES = 5;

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

export function isLocked(file: string): boolean {
  const database = new DatabaseSync(file);
  try {
    return !tryLock(database);
  } finally {
    database.close();
  }
}

/** Undefined if another process holds the lock for longer than `isLocked` does. */
export async function withLockIfFree<Result>(
  file: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const database = new DatabaseSync(file);
  try {
    for (let tries = 0; tries < BRIEF_TRIES; tries++) {
      if (tryLock(database)) return await work();
      await setTimeout(RETRY_MS * Math.random());
    }
    return undefined;
  } finally {
    database.close();
  }
}
