// Pull, import, check, commit, push. The commit is made on the remote's latest one and enters the clone only
// once it is pushed, so a failed sync leaves no commit that a later `#private` could not take back.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { messageOf, UserError } from '../../model/errors.ts';
import { withLock } from '../../system/lock.ts';
import { withStoreLock } from '../import/update-store.ts';
import { Job, type Reporter } from '../threads/job.ts';
import { openWorkspace } from '../workspace/workspace.ts';
import { Clone } from './clone.ts';
import { refusePublicRemote } from './exposure.ts';
import { keep } from './keep.ts';
import { refuseNewCode } from './new-code.ts';
import { type Outgoing, outgoingOf } from './outgoing.ts';
import { finishKilledPull, pull } from './pull.ts';
import { Remote } from './remote.ts';
import { readState, updateState } from './state.ts';
import { treeWith } from './tree.ts';

const MOST_PUSHES = 8;
const MOST_PAUSE_MS = 500;

export interface SyncOptions {
  storeDir: string;
  settingsFile?: string;
  reporter: Reporter;
  /** Git may ask for credentials. */
  canAsk?: boolean;
  /** For hooks: shares only what has been quiet for long enough, and pulls no code. */
  unattended?: boolean;
}

/** The latest commit that the clone is known to share with the remote. */
export async function sharedBase(clone: Clone, branch: string): Promise<string | undefined> {
  const remote = await Remote.of(clone, false);
  return remote ? clone.ask(['merge-base', 'HEAD', remote.trackingRef(branch)]) : clone.commitAt('HEAD');
}

/** It names no session, because `remove` could not take that out again. */
const messageFor = ({ ready }: Outgoing): string =>
  ready.length === 0
    ? 'Update the archive'
    : `Share ${ready.length} ${ready.length === 1 ? 'session' : 'sessions'}`;

export class Sync {
  readonly clone: Clone;
  readonly #options: SyncOptions;

  private constructor(clone: Clone, options: SyncOptions) {
    this.clone = clone;
    this.#options = options;
  }

  /** Runs `work` while no other sync does on this clone. */
  static async run<Result>(options: SyncOptions, work: (sync: Sync) => Promise<Result>): Promise<Result> {
    const clone = await Clone.of(options.storeDir);
    const onWait = (): void => options.reporter.info('Waiting for another sync to end');
    async function locked(): Promise<Result> {
      await clone.clearLocksOfKilledSync();
      return work(new Sync(clone, options));
    }
    return withLock(join(clone.ownFolder, 'sync.lock'), locked, onWait);
  }

  /** The settings are read anew each time, because a pull may have brought new rules. */
  async #withJob<Result>(work: (job: Job, branch: string) => Promise<Result>): Promise<Result> {
    const workspace = await openWorkspace(this.#options);
    // Summaries would send a session's text to a model before it is shared.
    workspace.settings.summaries = undefined;
    await using job = new Job(workspace, this.#options.reporter);
    return await work(job, workspace.membership.branch ?? 'main');
  }

  get #dueBy(): number {
    return this.#options.unattended ? Date.now() : Infinity;
  }

  /** Imports, and tells what would be shared. It needs no network, and commits nothing. */
  keep(): Promise<Outgoing> {
    return this.#withJob((job, branch) =>
      keep(job, this.clone, async (kept) =>
        outgoingOf(this.clone, kept, await sharedBase(this.clone, branch), this.#dueBy),
      ),
    );
  }

  /** Returns the remote's latest commit. */
  pull(): Promise<string | undefined> {
    const { clone } = this;
    return this.#withJob(async (job, branch) => {
      await clone.refuseOtherWork(branch);
      await withStoreLock(job, () => finishKilledPull(job, clone));
      const remote = await Remote.of(clone, Boolean(this.#options.canAsk));
      const tip = await (remote ? remote.fetch(branch) : clone.commitAt('HEAD'));
      if (tip && this.#options.unattended) await refuseNewCode(clone, tip);
      if (tip) await withStoreLock(job, () => pull(job, clone, tip));
      else if (await clone.commitAt('HEAD'))
        throw new UserError(
          `The archive's remote is empty. In ${clone.root}, run: git push -u ${await clone.remote()} ${branch}`,
        );
      return tip;
    });
  }

  /** Returns git's words if the push was refused. */
  #push(tip: string | undefined): Promise<{ outgoing: Outgoing; refusal?: string }> {
    const { clone } = this;
    return this.#withJob(async (job, branch) => {
      const { outgoing, tree } = await keep(job, clone, async (kept) => {
        const found = await outgoingOf(clone, kept, tip, this.#dueBy);
        return { outgoing: found, tree: found.files.length > 0 && (await treeWith(clone, tip, found.files)) };
      });
      if (!tree || (tip && tree === (await clone.git(['rev-parse', `${tip}^{tree}`])))) return { outgoing };
      const remote = await Remote.of(clone, Boolean(this.#options.canAsk));
      if (remote) await refusePublicRemote(job.workspace, clone, await remote.pushUrls());
      const commit = await clone.commit(
        tree,
        tip ? [tip] : [],
        messageFor(outgoing),
        job.workspace.membership.person ?? '',
      );
      const pushed = await remote?.push(commit, branch);
      if (pushed && !pushed.ok) return { outgoing, refusal: pushed.stderr };
      await withStoreLock(job, () => pull(job, clone, commit));
      return { outgoing };
    });
  }

  async #share(): Promise<Outgoing> {
    let lastTip: string | undefined;
    for (let pushes = 1; ; pushes++) {
      const tip = await this.pull().catch(async (error: unknown) => {
        await this.keep();
        throw error;
      });
      const { outgoing, refusal } = await this.#push(tip);
      if (refusal === undefined) return outgoing;
      // Refused twice on one commit, it has not lost a race.
      if (pushes === MOST_PUSHES || (pushes > 1 && tip === lastTip))
        throw new UserError(
          `The archive's remote refused the push. Check that you may write to its branch.\n${refusal}`,
        );
      lastTip = tip;
      await setTimeout(Math.random() * MOST_PAUSE_MS);
    }
  }

  /** The whole sync. Its outcome is remembered for `status`. */
  async share(): Promise<Outgoing> {
    try {
      const outgoing = await this.#share();
      updateState(this.clone, { lastSyncAt: Date.now(), lastError: undefined });
      return outgoing;
    } catch (error) {
      const failures = (readState(this.clone).lastError?.failures ?? 0) + 1;
      updateState(this.clone, { lastError: { at: Date.now(), message: messageOf(error), failures } });
      throw error;
    }
  }
}
