import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { keyOf, writeAtomically } from '../../system/files.ts';
import { withLock } from '../../system/lock.ts';
import { codeKey } from '../../system/program.ts';
import type { Workspace } from './workspace.ts';

/** A table that is kept between runs, and starts empty when the code that fills it or `validFor` has changed. */
export interface Cache<Value> {
  entries: Map<string, Value>;
  /** Writes the table if its rows were added, replaced or deleted. */
  save(): void;
}

function readRows<Value>(file: string, key: string): [string, Value][] {
  try {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as { key: string; rows: [string, Value][] };
    return stored.key === key ? stored.rows : [];
  } catch {
    // Missing or damaged: either way it is worked out again.
    return [];
  }
}

/** Makes sure that the cache, which names local paths, is never committed. */
export function keepCacheOutOfGit({ cacheDir }: Workspace): void {
  const ignoreFile = join(dirname(cacheDir), '.gitignore');
  if (!existsSync(ignoreFile)) writeAtomically(ignoreFile, '*\n');
}

/** Runs `work` while no other Sessionbook does work of that `name` on the workspace. */
export function withCacheLock<Result>(
  workspace: Workspace,
  name: string,
  work: () => Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  keepCacheOutOfGit(workspace);
  return withLock(join(workspace.cacheDir, `${name}.lock`), work, onWait);
}

export function openCache<Value>(workspace: Workspace, name: string, validFor: unknown = null): Cache<Value> {
  const file = join(workspace.cacheDir, `${name}.json`);
  const key = keyOf(codeKey(name), validFor);
  let saved = readRows<Value>(file, key);
  const entries = new Map(saved);
  return {
    entries,
    save(): void {
      if (entries.size === saved.length && saved.every(([id, value]) => entries.get(id) === value)) return;
      saved = [...entries];
      keepCacheOutOfGit(workspace);
      writeAtomically(file, JSON.stringify({ key, rows: saved }));
    },
  };
}

/** Drops the rows that are no longer wanted. */
export function retain(entries: Map<string, unknown>, wanted: Iterable<string>): void {
  const keys = new Set(wanted);
  for (const key of entries.keys()) if (!keys.has(key)) entries.delete(key);
}
