// Puts an export on disk: whole or not at all, and never over anything that is there.
import { existsSync, linkSync, lstatSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { messageOf, UserError } from '../../model/errors.ts';
import { makeFolder, rename } from '../../system/files.ts';
import type { Bundle } from '../../analysis/export/bundle.ts';

/** A dangling symbolic link also takes the name. */
const isTaken = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

function scratchIn(folder: string): string {
  try {
    makeFolder(folder);
    return mkdtempSync(join(folder, '.sessionbook-'));
  } catch (error) {
    const [reason] = messageOf(error).split(',');
    throw new UserError(`Cannot write in ${folder} (${reason}). Choose another place with --output.`);
  }
}

/** `fill` writes to a draft beside `wanted`, which then takes the first free name: x.md, x-2.md and so on. */
function create(wanted: string, isFolder: boolean, fill: (draft: string) => void): string {
  const { dir, base, name, ext } = parse(wanted);
  const scratch = scratchIn(dir);
  try {
    const draft = join(scratch, 'draft');
    fill(draft);
    for (let copy = 1; ; copy++) {
      const path = copy === 1 ? wanted : join(dir, isFolder ? `${base}-${copy}` : `${name}-${copy}${ext}`);
      if (!isTaken(path) && claim(draft, path)) return path;
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** False if another process took the name first. It makes a hard link, because a rename would replace that file. */
function claim(draft: string, path: string): boolean {
  try {
    linkSync(draft, path);
  } catch {
    if (isTaken(path)) return false;
    // A folder cannot be linked, nor can anything on FAT.
    rename(draft, path);
  }
  return true;
}

/** Returns the path that it was given in the end. */
export const saveFile = (path: string, content: string | Uint8Array): string =>
  create(path, false, (draft) => writeFileSync(draft, content));

/** As a new file or folder in `folder`, under the bundle's own name. Returns its path. */
export function saveBundle(folder: string, { name, isFolder, files }: Bundle): string {
  if (!isFolder) return saveFile(join(folder, name), files[0].content);
  return create(join(folder, name), true, (draft) => {
    for (const { path, content } of files) {
      makeFolder(dirname(join(draft, path)));
      writeFileSync(join(draft, path), content);
    }
  });
}

/** Its files name each other, so if one's name is taken they all go into a new folder inside this one. */
export function saveFilesIn(folder: string, bundle: Bundle): string {
  if (!existsSync(folder)) return saveBundle(dirname(folder), { ...bundle, name: parse(folder).base });
  if (bundle.files.some(({ path }) => isTaken(join(folder, path)))) return saveBundle(folder, bundle);
  // The first file leads to the others, so it comes last.
  for (const { path, content } of bundle.files.toReversed()) saveFile(join(folder, path), content);
  return folder;
}
