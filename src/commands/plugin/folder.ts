// The folder in DSH's workspace that all of the plugin's files go to.
import { join, resolve } from 'node:path';
import type { Bundle } from '../../analysis/export/bundle.ts';
import { saveBundle } from '../../archive/export/save.ts';
import { UserError } from '../../model/errors.ts';
import { isInside, namesIn, readText, writeAtomically } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import type { PluginSettings } from './settings.ts';

/** Returns the absolute path. */
export function saveInWorkspace(cwd: string | undefined, settings: PluginSettings, bundle: Bundle): string {
  if (!cwd) throw new UserError('This session has no workspace to keep the file in. Use Download instead.');
  const folder = resolve(cwd, settings.folder);
  const refuse = (cause: string): never => {
    throw new UserError(`${folder} ${cause}. Set the plugin’s \`folder\` to a new folder in the workspace.`);
  };
  // The agent can make links in its workspace, and must not choose where files go.
  const [real, workspace] = [realPath(folder), realPath(cwd)];
  if (real === workspace || !isInside(real, workspace)) refuse('is not a folder inside the workspace');
  const names = namesIn(folder);
  const ignoreFile = join(folder, '.gitignore');
  if (!names.includes('.gitignore')) {
    if (names.length > 0) refuse('holds other files, which would be hidden from git');
    writeAtomically(ignoreFile, '*\n');
  } else if (!/^\*\r?$/m.test(readText(ignoreFile)))
    refuse('has a .gitignore that would let exports into git');
  return saveBundle(folder, bundle);
}
