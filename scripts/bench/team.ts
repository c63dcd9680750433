// Times what happens once the archive is in git: a workflow's build, and a member's hook and `sync`.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { setupFile, watcherLock } from '../../src/archive/hooks/folder.ts';
import { rename, writeAtomically } from '../../src/system/files.ts';
import { withLock } from '../../src/system/lock.ts';
import { sessionbook } from './builds.ts';
import { afterEach, type HeldBack } from './changes.ts';
import { flushDisk, git, measure, type Measurement, repeat, type Rows } from './measure.ts';

const CACHED = ['.sessionbook', 'dist'];
/** A hook goes on in the background. */
const HOOK_ENDS_MS = 500;

function commitStore(folder: string): void {
  git(folder, 'init', '--initial-branch', 'main');
  git(folder, 'add', 'content');
  git(folder, 'commit', '--allow-empty', '--message', 'Add sessions');
}

/** Does what a workflow does on each push: a clone in a new place, without and with the last run's folders. */
export async function timeCheckouts(folder: string, pushed: HeldBack[]): Promise<Rows> {
  let clones = 0;
  function pushAndClone(): string {
    commitStore(folder);
    git(folder, 'clone', '.', `${folder}-${++clones}`);
    return `${folder}-${clones}`;
  }
  function build(clone: string): Promise<Measurement> {
    flushDisk();
    return sessionbook(clone, 'build', '--strict');
  }

  let last = pushAndClone();
  const uncached = await build(last);
  const cached = await afterEach(pushed, async () => {
    await sessionbook(folder, 'import', 'logs');
    const clone = pushAndClone();
    for (const name of CACHED) rename(join(last, name), join(clone, name));
    rmSync(last, { recursive: true });
    return build((last = clone));
  });
  rmSync(last, { recursive: true });
  return { 'Fresh checkout, no cache': uncached, 'Fresh checkout with the cache, one session added': cached };
}

/** A member joins with a few sessions of their own, which then grow. */
export async function timeSync(folder: string, own: HeldBack[]): Promise<Rows> {
  const [remote, home] = [`${folder}.git`, `${folder}-member`];
  const hooks = join(home, '.local/share/sessionbook/hook');
  commitStore(folder);
  git(folder, 'clone', '--bare', '.', remote);
  const logs = own.map((log) => ({
    ...log,
    path: join(home, '.claude/projects', log.id, basename(log.path)),
  }));
  for (const { path, bytes } of logs) writeAtomically(path, bytes.subarray(0, bytes.length >> 1));
  writeAtomically(join(home, '.gitconfig'), '[user]\nname = member\nemail = member@example.com\n');
  await sessionbook(home, 'join', remote, '--all-projects', '--yes');
  // Ends the watcher, whose rounds would run beside what is timed.
  rmSync(setupFile(hooks));
  await withLock(watcherLock(hooks), async () => {});
  await sessionbook(home, 'sync');
  flushDisk();
  const rows = {
    '`sync`, one session grown': await afterEach(logs, () => sessionbook(home, 'sync')),
    'The hook, until the agent goes on': await repeat(5, async () => {
      const measured = await measure(home, join(hooks, 'hook'), ['claude-code']);
      await setTimeout(HOOK_ENDS_MS);
      return measured;
    }),
  };
  for (const made of [remote, home]) rmSync(made, { recursive: true, maxRetries: 3 });
  return rows;
}
