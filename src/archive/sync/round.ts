// What the watcher has done after a hook, for every joined archive: keep at once, and share what is quiet.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import type { RoundResult } from '../hooks/watcher.ts';
import type { Reporter } from '../threads/job.ts';
import { joinedStores, loadPersonalSettings } from '../workspace/personal.ts';
import { readState } from './state.ts';
import { Sync } from './sync.ts';

const MINUTE = 60_000;
/** How stale teammates' sessions and rules may get while there is nothing to share, and the longest retry. */
const LONGEST_PAUSE_MS = 30 * MINUTE;

const SILENT: Reporter = { info() {}, warn() {}, problem() {}, progress() {} };

/** Returns when the next round is needed. */
async function roundFor(sync: Sync): Promise<number> {
  const { lastSyncAt = 0, lastError } = readState(sync.clone);
  const isStale = Date.now() - Math.max(lastSyncAt, lastError?.at ?? 0) > LONGEST_PAUSE_MS;
  let outgoing = await sync.keep();
  let retryAt = Infinity;
  if (outgoing.files.length > 0 || isStale) {
    try {
      outgoing = await sync.share();
    } catch {
      // `status` shows the error.
      const pause = Math.min(MINUTE * 2 ** (lastError?.failures ?? 0), LONGEST_PAUSE_MS);
      if (outgoing.files.length > 0) retryAt = Date.now() + pause;
    }
  }
  return outgoing.waiting.reduce(
    (first, { dueAt, heldBecause }) => (heldBecause ? first : Math.min(first, dueAt)),
    retryAt,
  );
}

/** One archive's fault does not stop the others. */
export async function runRound(): Promise<RoundResult> {
  let nextRoundAt = Infinity;
  let fault: string | undefined;
  const stores = joinedStores(await loadPersonalSettings()).filter((store) => existsSync(dirname(store)));
  for (const storeDir of stores) {
    try {
      nextRoundAt = Math.min(
        nextRoundAt,
        await Sync.run({ storeDir, reporter: SILENT, unattended: true }, roundFor),
      );
    } catch (error) {
      fault = messageOf(error);
    }
  }
  return { nextRoundAt: nextRoundAt === Infinity ? undefined : nextRoundAt, fault };
}
