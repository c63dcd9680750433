// The logo and stylesheet that the settings name.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { hashOf } from '../../system/files.ts';
import type { Workspace } from './workspace.ts';

export interface StaticFile {
  /** In the site. */
  path: string;
  source: string;
}

export function themeFile(
  { settings, settingsFile = '' }: Workspace,
  name: 'logo' | 'stylesheet',
): StaticFile | undefined {
  const named = settings[name];
  if (!named) return undefined;
  const source = resolve(dirname(settingsFile), named);
  if (!existsSync(source))
    throw new UserError(`The ${name} ${source} does not exist. Correct \`${name}\` in ${settingsFile}.`);
  return { path: `theme/${name}-${hashOf(readFileSync(source))}${extname(source).toLowerCase()}`, source };
}

export const themeSources = (workspace: Workspace): string[] =>
  (['logo', 'stylesheet'] as const).flatMap((name) => themeFile(workspace, name)?.source ?? []);
