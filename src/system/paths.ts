import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../model/errors.ts';

/** The folder itself first, and the top of its disk last. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  for (const each of folders) if (dirname(each) !== each) folders.push(dirname(each));
  return folders;
}

const nearestExisting = (path: string): string => foldersUpFrom(path).find(existsSync) ?? path;

/** The path with links resolved, as far as it exists. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

/** `path` may be missing, but only if a folder can be made there. */
export function refuseNonFolder(path: string, option: string): void {
  const existing = nearestExisting(path);
  if (statSync(existing, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new UserError(`${existing} is not a folder. Name a folder with ${option}.`);
}

/** Whether the folder can be written to, or made. */
export function isWritable(folder: string): boolean {
  try {
    accessSync(nearestExisting(folder), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
