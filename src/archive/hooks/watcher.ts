// The one detached process. It starts a round after each hook and when a session falls due, and ends when
// nothing is left to wait for. Rounds are processes of their own, so waiting costs little memory.
import { execFile } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../model/errors.ts';
import { withLockIfFree } from '../../system/lock.ts';
import { crashFile, firings, type HookSetup, readSetup, setupFile, watcherLock } from './folder.ts';

/** A log can lag behind its hook, so it is looked at again. */
const ROUNDS_AFTER_HOOK_MS = [0, 4000, 45_000];
const RETRIES_AFTER_CRASH_MS = [5000, 60_000, 600_000];
/** Times are compared with the clock, because a timer stands still while a laptop sleeps. */
const POLL_MS = 500;

/** What a round prints. */
export interface RoundResult {
  nextRoundAt?: number;
  /** Why sessions could not even be kept, such as a mistake in the settings. */
  fault?: string;
}

const firingsKey = (folder: string): string => JSON.stringify(firings(folder));

function runRound(folder: string, { program, env, fallbackEnv }: HookSetup): Promise<RoundResult> {
  return new Promise((resolve, reject) => {
    const options = { env: { ...fallbackEnv, ...process.env, ...env }, windowsHide: true };
    const stopOnLeave = setInterval(() => existsSync(setupFile(folder)) || round.kill(), POLL_MS);
    const round = execFile(process.execPath, [program, 'sync', '--background'], options, (error, stdout) => {
      clearInterval(stopOnLeave);
      if (error) reject(error);
      else resolve(Promise.resolve(stdout).then(JSON.parse));
    });
  });
}

/** Returns the firings that it has dealt with. */
async function runRounds(folder: string): Promise<string> {
  let seen = '';
  let afterHook: number[] = [];
  let nextRoundAt = Infinity;
  let crashes = 0;
  for (let setup; (setup = readSetup(folder));) {
    const [now, latest] = [Date.now(), firingsKey(folder)];
    if (latest !== seen) [seen, afterHook] = [latest, ROUNDS_AFTER_HOOK_MS.map((delay) => now + delay)];
    const dueAt = Math.min(nextRoundAt, ...afterHook);
    if (dueAt === Infinity) break;
    if (dueAt <= now) {
      afterHook = afterHook.filter((time) => time > now);
      const result = await runRound(folder, setup).catch((error): RoundResult => ({
        fault: messageOf(error),
      }));
      crashes = result.fault ? crashes + 1 : 0;
      const retryAt = Date.now() + (RETRIES_AFTER_CRASH_MS[crashes - 1] ?? Infinity);
      nextRoundAt = Math.min(result.nextRoundAt ?? Infinity, retryAt);
      if (result.fault) writeFileSync(crashFile(folder), result.fault);
      else rmSync(crashFile(folder), { force: true });
    }
    await setTimeout(POLL_MS);
  }
  return seen;
}

export async function watch(folder: string): Promise<void> {
  // A hook that fired just before the lock was let go has started no other watcher.
  while (readSetup(folder)) {
    const seen = await withLockIfFree(watcherLock(folder), () => runRounds(folder));
    if (seen === undefined || seen === firingsKey(folder)) return;
  }
}
