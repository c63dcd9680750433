// Installs what the agents' hooks run, so that it depends on neither their environment nor npx's cache.
import { spawnSync } from 'node:child_process';
import { constants, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { isInside, rename, writeAtomically } from '../../system/files.ts';
import { withLock } from '../../system/lock.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { LIB_DIR, PACKAGE_DIR } from '../../system/program.ts';
import { configFolder } from '../workspace/user-folders.ts';
import { HOME_VARIABLES, type HookCall } from './agents.ts';
import { hookFolder, hookScript, type HookSetup, readSetup, setupFile, watcherLock } from './folder.ts';

/** Where npx, `pnpm dlx` and bunx unpack a package, until they next clean up. */
const PASSING_INSTALL = /[\\/](?:_npx|dlx|bunx-[^\\/]*)[\\/]/;

const launcher = (): string => join(hookFolder(), 'hook');

const shellWord = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** Agents' settings name the launcher and not Node, so that a new Node changes nothing that they must trust. */
export function hookCall(agent: string): HookCall {
  if (process.platform === 'win32')
    return { line: `node "${hookScript()}" ${agent}`, argv: [process.execPath, hookScript(), agent] };
  return { line: `${shellWord(launcher())} ${agent}`, argv: [launcher(), agent] };
}

/** Node alone can take 100 ms to start, so the launcher does not wait for it. */
const launcherText = (): string => `#!/bin/sh
# Written by \`sessionbook join\`. It never fails, because a failure would reach the agent.
node=${shellWord(process.execPath)}
[ -x "$node" ] || node=node
unset NODE_OPTIONS
echo '{}'
exec 3<&0 >/dev/null 2>&1
# In a process group of its own, because an agent may end the hook's.
if command -v setsid; then
  setsid /bin/sh -c '"$@" <&3 &' sh "$node" ${shellWord(hookScript())} "$1"
else
  set -m
  "$node" ${shellWord(hookScript())} "$1" <&3 &
fi
exit 0
`;

/** The package's folder, or that of a copy with its dependencies if it will not last. */
export function lastingPackage(packageDir: string = PACKAGE_DIR): string {
  const copy = join(hookFolder(), 'node_modules');
  if (isInside(packageDir, copy)) return packageDir;
  const modules = foldersUpFrom(packageDir).findLast((folder) => basename(folder) === 'node_modules');
  if (!modules || !PASSING_INSTALL.test(modules)) return packageDir;
  const unfinished = `${copy}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  cpSync(modules, unfinished, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  rmSync(copy, { recursive: true, force: true });
  rename(unfinished, copy);
  return join(copy, relative(modules, packageDir));
}

const variables = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));

export function installRunner(files: HookSetup['files']): void {
  const setup: HookSetup = {
    program: join(lastingPackage(), 'scripts', 'sessionbook.mjs'),
    env: {
      ...variables(['PATH', 'XDG_CACHE_HOME', ...HOME_VARIABLES]),
      HOME: homedir(),
      XDG_CONFIG_HOME: dirname(configFolder()),
    },
    // How git reaches its credentials. These may change from one login to the next.
    fallbackEnv: variables([
      'SSH_AUTH_SOCK',
      'DBUS_SESSION_BUS_ADDRESS',
      'GIT_CONFIG_GLOBAL',
      'GIT_SSH_COMMAND',
    ]),
    files,
  };
  writeAtomically(hookScript(), readFileSync(join(LIB_DIR, 'hook.js')));
  writeAtomically(launcher(), launcherText(), { mode: 0o755 });
  writeAtomically(setupFile(hookFolder()), `${JSON.stringify(setup, null, 2)}\n`);
}

/** Waits until the watcher has noticed and ended. */
export async function removeRunner(): Promise<void> {
  rmSync(setupFile(hookFolder()), { force: true });
  await withLock(watcherLock(hookFolder()), async () => {});
  rmSync(hookFolder(), { recursive: true, force: true });
}

/** Why no hook can do its work, if that is so. */
export function runnerFault(): string | undefined {
  const program = readSetup()?.program ?? setupFile(hookFolder());
  const missing = [program, hookScript(), launcher()].find((path) => !existsSync(path));
  if (missing) return `${missing} is gone`;
  const node = /^node='(.*)'$/m.exec(readFileSync(launcher(), 'utf8'))?.[1];
  return node && !existsSync(node) ? `${node} is gone` : undefined;
}

/** Has the watcher look at the archive, as a hook would. */
export function wakeWatcher(): void {
  if (readSetup()) spawnSync(process.execPath, [hookScript(), 'sessionbook'], { stdio: 'ignore' });
}
