import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { keyOf, writeAtomically } from '../../system/files.ts';
import { withLock } from '../../system/lock.ts';
import { codeKey } from '../../system/program.ts';
import type { Workspace } from './workspace.ts';

/** A table that is kept between runs, and starts empty when the code that fills it or `validFor` has changed. */
export interface Cache<Value> {
  entries: Map<string, Value>;
  /** Writes the table if its rows were added, replaced or deleted. A row that is changed in place goes unnoticed. */
  save(): void;
}

/** A row with the line that it was read from, so that a save need only write out the new ones. */
type SavedRows<Value> = Map<string, { value: Value; line: Uint8Array }>;

const NEWLINE = 10;

const lineOf = (data: unknown): Buffer => Buffer.from(`${JSON.stringify(data)}\n`);

/** The first line has the key and the number of rows. */
function readRows<Value>(file: string, key: string): SavedRows<Value> {
  const rows: SavedRows<Value> = new Map();
  try {
    const bytes = readFileSync(file);
    let end = bytes.indexOf(NEWLINE) + 1;
    const head = JSON.parse(bytes.toString('utf8', 0, end)) as { key: string; size: number };
    while (head.key === key && rows.size < head.size) {
      const line = bytes.subarray(end, (end = bytes.indexOf(NEWLINE, end) + 1));
      const [id, value] = JSON.parse(line.toString()) as [string, Value];
      rows.set(id, { value, line });
    }
    return rows;
  } catch {
    // Missing or damaged: either way it is worked out again.
    return new Map();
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
  const entries = new Map(saved.entries().map(([id, { value }]) => [id, value]));
  return {
    entries,
    save(): void {
      const isSaved = ([id, value]: [string, Value]): boolean => saved.get(id)?.value === value;
      if (entries.size === saved.size && entries.entries().every(isSaved)) return;
      const rows = entries.entries().map((row) => {
        const [id, value] = row;
        return [id, isSaved(row) ? saved.get(id)! : { value, line: lineOf(row) }] as const;
      });
      saved = new Map(rows);
      keepCacheOutOfGit(workspace);
      const lines = saved.values().map(({ line }) => line);
      writeAtomically(file, Buffer.concat([lineOf({ key, size: saved.size }), ...lines]));
    },
  };
}

/** Drops the rows that are no longer wanted. */
export function retain(entries: Map<string, unknown>, wanted: Iterable<string>): void {
  const keys = new Set(wanted);
  for (const key of entries.keys()) if (!keys.has(key)) entries.delete(key);
}
