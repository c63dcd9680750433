// The folder that `join` installs the hook in. It lies outside the package, which may move or be deleted.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, readText } from '../../system/files.ts';
import { dataFolder } from '../workspace/user-folders.ts';

export const hookFolder = (): string => join(dataFolder(), 'hook');

/** What every agent's hook runs, with the agent's id as its argument. It exists while an archive is joined. */
export const hookScript = (folder: string = hookFolder()): string => join(folder, 'hook.mjs');

export const setupFile = (folder: string): string => join(folder, 'setup.json');
export const watcherLock = (folder: string): string => join(folder, 'watcher.lock');
/** Why the last round could not run at all. */
export const crashFile = (folder: string): string => join(folder, 'crash.txt');
export const firedFolder = (folder: string): string => join(folder, 'fired');

/** What `join` leaves for the hook, which an agent may start with a bare environment. */
export interface HookSetup {
  /** The `sessionbook` command's script. */
  program: string;
  /** Laid over the agent's environment. */
  env: Record<string, string>;
  /** Used where the agent's environment has none. */
  fallbackEnv: Record<string, string>;
  /** The files that hold a hook, each with the outermost path that was made for it. */
  files: Record<string, { agent: string; created?: string }>;
}

export const readSetup = (folder: string = hookFolder()): HookSetup | undefined =>
  existsSync(setupFile(folder)) ? (JSON.parse(readText(setupFile(folder))) as HookSetup) : undefined;

/** When each agent's hook last fired. */
export const firings = (folder: string): Record<string, number> =>
  Object.fromEntries(
    namesIn(firedFolder(folder)).map((agent) => [agent, statSync(join(firedFolder(folder), agent)).mtimeMs]),
  );
