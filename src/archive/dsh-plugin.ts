// Installs the DSH plugin into a profile, and takes it out again. DSH's own command edits the profile.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { home } from '../ingest/readers/dsh/layout.ts';
import { UserError } from '../model/errors.ts';
import { namesIn, writeAtomically } from '../system/files.ts';
import { LIB_DIR } from '../system/program.ts';

/** Where the installed plugin finds Sessionbook, and a Node that can run it. */
export interface PluginOrigin {
  lib: string;
  node: string;
}

export const DEFAULT_PROFILE = 'web';
const PACKAGE = 'dsh-sessionbook';
const COPIED = ['package.json', 'cordis.patch.yml', 'index.js', 'client.js'];

/** In DSH's home, because DSH does not start if a linked plugin's folder is gone. */
const pluginsFolder = (): string => join(home(process.env), 'sessionbook');

export const pluginProfiles = (): string[] => namesIn(pluginsFolder());

export const hasDsh = (): boolean => existsSync(home(process.env));

function changeProfile(profile: string, ...args: string[]): void {
  // On Windows `dsh` is a batch file. No argument needs quoting, as the folder is given as the working one.
  const { error, status, stdout, stderr } = spawnSync('dsh', ['plugin', '--profile', profile, ...args], {
    cwd: join(pluginsFolder(), profile),
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
  if (error)
    throw new UserError(
      'There is no `dsh` on PATH. Install it, or run this through npx: npx -p @deepseek-ai/dsh -c "sessionbook plugin dsh"',
    );
  if (status !== 0)
    throw new UserError(`DSH could not change its profile ${profile}:\n${(stdout + stderr).trim()}`);
}

/** Can be run again, as after Sessionbook has moved. */
export function installPlugin(profile: string = DEFAULT_PROFILE): void {
  if (!/^\w[\w.-]*$/.test(profile))
    throw new UserError(
      `${JSON.stringify(profile)} is not the name of a DSH profile, such as web or headless.`,
    );
  const folder = join(pluginsFolder(), profile);
  const isNew = !existsSync(folder);
  const origin: PluginOrigin = { lib: LIB_DIR, node: process.execPath };
  for (const name of COPIED) writeAtomically(join(folder, name), readFileSync(join(LIB_DIR, 'dsh', name)));
  writeAtomically(join(folder, 'origin.json'), JSON.stringify(origin));
  try {
    changeProfile(profile, 'add', '.');
  } catch (error) {
    if (isNew) rmSync(folder, { recursive: true });
    throw error;
  }
}

function isListedIn(profile: string): boolean {
  const manifest = join(home(process.env), 'profiles', profile, 'package.json');
  return existsSync(manifest) && readFileSync(manifest, 'utf8').includes(`"${PACKAGE}"`);
}

/** False if the profile did not have it. */
export function removePlugin(profile: string = DEFAULT_PROFILE): boolean {
  if (!pluginProfiles().includes(profile)) return false;
  if (isListedIn(profile)) changeProfile(profile, 'remove', PACKAGE);
  rmSync(join(pluginsFolder(), profile), { recursive: true });
  return true;
}
