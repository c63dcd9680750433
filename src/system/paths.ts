import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../model/errors.ts';

/** `path` may be missing, but only if a folder can be made there. */
export function refuseNonFolder(path: string, option: string): void {
  let existing = path;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  if (statSync(existing, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new UserError(`${existing} is not a folder. Name a folder with ${option}.`);
}
