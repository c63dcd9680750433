// Finds the archive that a command was typed in, as git finds its repository.
import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isInside } from '../../system/files.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { findSettingsFile } from './settings-file.ts';

const DEFAULT_STORE = 'content';
const STICKY = 0o1000;

/** Anybody can write to a folder such as /tmp, and a settings module there would run as this user. */
const isShared = (folder: string): boolean => Boolean(statSync(folder).mode & STICKY);

const isStore = (folder: string): boolean =>
  existsSync(join(folder, 'format.json')) &&
  (basename(folder) === DEFAULT_STORE || existsSync(join(folder, 'sessions')));

export const storeIn = (folder: string): string => join(folder, DEFAULT_STORE);

/** The nearest store at or above the folder `start`. */
export function nearestStore(start: string): string | undefined {
  for (const folder of foldersUpFrom(start)) {
    if (folder !== start && isShared(folder)) break;
    if (isStore(folder)) return folder;
    const store = storeIn(folder);
    if (isStore(store) || findSettingsFile([folder]) || isInside(start, join(store, 'notes'))) return store;
  }
  return undefined;
}

/** The nearest store, or else the one that would be made in `start`. */
export const findStore = (start: string): string => nearestStore(start) ?? storeIn(start);
