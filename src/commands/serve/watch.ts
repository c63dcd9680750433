import { statSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { namesIn } from '../../system/files.ts';
import { READERS } from '../../ingest/readers/index.ts';
import { CACHE_FOLDER } from '../../archive/workspace/workspace.ts';

/** Lets a burst of writes finish, and is not renewed, so that a log that never rests still gets built. */
const SETTLE_MS = 60;

/** A session stops counting as running when its log goes quiet, and no event tells of that. */
const IDLE_REBUILD_MS = 60_000;

/** In an agent's home, only the logs matter. */
function placesToWatch(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const logFolders = READERS.flatMap((reader) => reader.logFolders?.(path, namesIn(path)) ?? []);
  return logFolders.length > 0 ? logFolders.map((name) => join(path, name)) : [path];
}

/** A database's changes go to the WAL beside it, which comes and goes, so only its folder can be watched. */
function watchDatabases(places: string[]): FSWatcher[] {
  return places
    .filter((path) => path.endsWith('.db'))
    .map((database) => {
      const wanted = [dirname(database), database, `${database}-wal`];
      return watch(dirname(database), {
        ignoreInitial: true,
        ignored: (path) => !wanted.includes(normalize(path)),
      });
    });
}

/**
 * Calls `rebuild` after each change, never twice at once, and once at the start for what was missed. The paths need
 * not exist yet. `rebuild` is given a way to watch further files, which its settings name.
 */
export async function watchPaths(
  paths: string[],
  outDir: string,
  rebuild: (alsoWatch: (files: string[]) => void) => Promise<void>,
  onError: (error: unknown) => void,
): Promise<void> {
  let queue = Promise.resolve();
  let isQueued = false;
  function schedule(): void {
    if (isQueued) return;
    isQueued = true;
    queue = queue
      .then(() => new Promise((resolve) => setTimeout(resolve, SETTLE_MS)))
      .then(async () => {
        isQueued = false;
        await rebuild((files) => watcher.add(files));
      })
      .catch(onError);
  }

  const places = paths.flatMap(placesToWatch);
  const watcher = watch(places, {
    ignoreInitial: true,
    ignored: (path) => path === outDir || [CACHE_FOLDER, 'node_modules', '.git'].includes(basename(path)),
  });
  const watchers = [watcher, ...watchDatabases(places)];
  for (const each of watchers) each.on('all', schedule).on('error', onError);
  await Promise.all(watchers.map((each) => new Promise<void>((resolve) => each.once('ready', resolve))));
  setInterval(schedule, IDLE_REBUILD_MS);
  schedule();
}
