// Installs the DSH plugin into a profile, and takes it out again. DSH's own command edits the profile.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { home } from '../../ingest/readers/dsh/layout.ts';
import { UserError } from '../../model/errors.ts';
import { namesIn, readText, writeAtomically } from '../../system/files.ts';
import { LIB_DIR } from '../../system/program.ts';
import { hookFolder, hookScript } from './folder.ts';
import { isOnPath } from './install.ts';
import { lastingPackage } from './runner.ts';

/** Where the installed plugin finds Sessionbook. */
export interface PluginOrigin {
  lib: string;
  /** One that is new enough, which DSH's own may not be. */
  node: string;
  hook: string;
  /** The plugin runs the hook only while this file exists. */
  consent: string;
  /** `leave` takes out only what `join` put in. */
  byJoin: boolean;
}

export const DEFAULT_PROFILE = 'web';
const PACKAGE = 'dsh-sessionbook';
const COPIED = ['package.json', 'cordis.patch.yml', 'index.js', 'client.js'];
const NO_DSH =
  'There is no `dsh` on PATH. Install DSH, or run: npx -p @deepseek-ai/dsh -c "sessionbook plugin dsh"';

/** In DSH's home, because DSH does not start if a linked plugin's folder is gone. */
const folderOf = (profile: string): string => join(home(process.env), 'sessionbook', profile);
const originFile = (profile: string): string => join(folderOf(profile), 'origin.json');
const manifestOf = (profile: string): string => join(home(process.env), 'profiles', profile, 'package.json');
const consentFile = (): string => join(hookFolder(), 'dsh-plugin');

const originOf = (profile: string): PluginOrigin | undefined =>
  existsSync(originFile(profile)) ? (JSON.parse(readText(originFile(profile))) as PluginOrigin) : undefined;

const isListedIn = (profile: string): boolean =>
  existsSync(manifestOf(profile)) && readText(manifestOf(profile)).includes(`"${PACKAGE}"`);

const ownProfiles = (): string[] => namesIn(folderOf('')).filter(originOf);

function changeProfile(profile: string, ...args: string[]): void {
  if (!isOnPath('dsh', process.env)) throw new UserError(NO_DSH);
  // On Windows `dsh` is a batch file. No argument needs quoting, as the folder is given as the working one.
  const { error, status, stdout, stderr } = spawnSync('dsh', ['plugin', '--profile', profile, ...args], {
    cwd: folderOf(profile),
    encoding: 'utf8',
    shell: process.platform === 'win32',
  });
  if (status !== 0)
    throw new UserError(`DSH could not change its profile ${profile}:\n${error ?? (stdout + stderr).trim()}`);
}

/** Can be run again, as after Sessionbook has moved. True if it will capture sessions for a joined archive. */
export function installPlugin(profile: string, byJoin: boolean = false): boolean {
  if (!/^\w[\w.-]*$/.test(profile))
    throw new UserError(
      `${JSON.stringify(profile)} is not the name of a DSH profile, such as web or headless.`,
    );
  const before = originOf(profile);
  const origin: PluginOrigin = {
    lib: join(lastingPackage(), 'lib'),
    node: process.execPath,
    hook: hookScript(),
    consent: consentFile(),
    byJoin: byJoin && (before?.byJoin ?? true),
  };
  for (const name of COPIED)
    writeAtomically(join(folderOf(profile), name), readFileSync(join(LIB_DIR, 'dsh', name)));
  writeAtomically(originFile(profile), JSON.stringify(origin));
  try {
    if (!before || !isListedIn(profile)) changeProfile(profile, 'add', '.');
  } catch (error) {
    if (!isListedIn(profile)) rmSync(folderOf(profile), { recursive: true });
    throw error;
  }
  if (existsSync(hookScript())) writeAtomically(consentFile(), '');
  return existsSync(consentFile());
}

/** False if the profile did not have it. */
export function removePlugin(profile: string): boolean {
  if (!ownProfiles().includes(profile)) return false;
  if (isListedIn(profile)) changeProfile(profile, 'remove', PACKAGE);
  rmSync(folderOf(profile), { recursive: true });
  return true;
}

export const profilesSetByJoin = (): string[] => ownProfiles().filter((profile) => originOf(profile)?.byJoin);

/** The plugin, as DSH's hook. */
export interface PluginPlan {
  profiles: string[];
  path: string;
  /** Unset if the plugin captures already. */
  change?: { added: string };
  fault?: string;
}

/** Undefined on a machine without DSH. Changes nothing. */
export function planPlugin(): PluginPlan | undefined {
  const profiles = ownProfiles().filter(isListedIn);
  const path = manifestOf(profiles[0] ?? DEFAULT_PROFILE);
  if (profiles.length > 0) {
    const works =
      existsSync(consentFile()) && profiles.every((profile) => existsSync(originOf(profile)!.lib));
    return {
      profiles,
      path,
      change: works ? undefined : { added: `${PACKAGE} runs the hook when a turn ends` },
    };
  }
  const added = `${PACKAGE}, the plugin: it runs the hook, and adds /book, Export and a live journal`;
  if (isOnPath('dsh', process.env)) return { profiles: [DEFAULT_PROFILE], path, change: { added } };
  return existsSync(home(process.env))
    ? { profiles: [], path, fault: 'there is no `dsh` on PATH' }
    : undefined;
}
