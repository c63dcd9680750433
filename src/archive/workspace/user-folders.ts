// Sessionbook's folders outside any archive.
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { isWritable } from '../../system/paths.ts';

export function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  return join(XDG_CONFIG_HOME || APPDATA || join(homedir(), '.config'), 'sessionbook');
}

export function dataFolder(): string {
  const { XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_DATA_HOME || LOCALAPPDATA || join(homedir(), '.local', 'share'), 'sessionbook');
}

let temporary: string | undefined;

/** Lasts as long as this process. */
export function temporaryFolder(): string {
  if (!temporary) {
    temporary = mkdtempSync(join(tmpdir(), 'sessionbook-'));
    process.once('exit', () => rmSync(temporary!, { recursive: true, force: true }));
  }
  return temporary;
}

/** Where the home is read-only too, a temporary one. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const folder = join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'sessionbook');
  return isWritable(folder) ? folder : temporaryFolder();
}
