// How a joined archive stands on this machine. Reads no log, and contacts nobody.
import { existsSync, statSync } from 'node:fs';
import { AGENT_NAMES } from '../../model/agents.ts';
import { readText } from '../../system/files.ts';
import { isLocked } from '../../system/lock.ts';
import { archiveOf } from '../catalog/archive.ts';
import { Records } from '../catalog/records.ts';
import { planPlugin } from '../hooks/dsh-plugin.ts';
import { crashFile, firings, hookFolder, watcherLock } from '../hooks/folder.ts';
import { planHooks } from '../hooks/install.ts';
import { runnerFault } from '../hooks/runner.ts';
import { teamChoice } from '../projects/choice.ts';
import { withoutCredentials } from '../projects/remote.ts';
import type { Job } from '../threads/job.ts';
import { Clone } from './clone.ts';
import { choiceOf } from './keep.ts';
import { type Outgoing, outgoingOf } from './outgoing.ts';
import { Remote } from './remote.ts';
import { readState } from './state.ts';
import { sharedBase } from './sync.ts';

export interface HookStatus {
  agent: string;
  name: string;
  file: string;
  /** `silent` is installed, but has not fired since. */
  health: 'working' | 'silent' | 'missing' | 'broken';
  lastFiredAt?: string;
  advice?: string;
}

/** Times are in ISO 8601. */
export interface Status {
  schema: 1;
  joined: true;
  archive: string;
  remote?: string;
  person?: string;
  projects: string[];
  /** What the team's settings have chosen since the person joined. */
  proposed: string[];
  hooks: HookStatus[];
  watcherRunning: boolean;
  waiting: { id: string; title?: string; project?: string; dueAt?: string; heldBecause?: string }[];
  lastSyncAt?: string;
  lastError?: { at: string; message: string };
}

const iso = (time: number | undefined): string | undefined =>
  time ? new Date(time).toISOString() : undefined;

function hookStatuses(): HookStatus[] {
  const [fired, fault] = [firings(hookFolder()), runnerFault()];
  const again = 'Run `sessionbook join` again.';
  const plugin = planPlugin();
  const dsh = plugin && {
    ...plugin,
    hook: { agent: 'dsh' as const, trust: 'Restart DSH to load the plugin.' },
  };
  return [...(dsh ? [dsh] : []), ...planHooks()].map(
    ({ hook: { agent, trust }, path, change, fault: unusable }): HookStatus => {
      const hook = { agent, name: AGENT_NAMES[agent], file: path, lastFiredAt: iso(fired[agent]) };
      if (unusable)
        return { ...hook, health: 'broken', advice: `${path} cannot be used: ${unusable}. ${again}` };
      if (change) return { ...hook, health: 'missing', advice: again };
      if (fault) return { ...hook, health: 'broken', advice: `${fault}. ${again}` };
      return hook.lastFiredAt ? { ...hook, health: 'working' } : { ...hook, health: 'silent', advice: trust };
    },
  );
}

function lastErrorOf(clone: Clone): Status['lastError'] {
  const { lastError } = readState(clone);
  const crash = crashFile(hookFolder());
  if (existsSync(crash)) return { at: statSync(crash).mtime.toISOString(), message: readText(crash).trim() };
  return lastError && { at: iso(lastError.at)!, message: lastError.message };
}

/** All that is kept and not shared is `waiting`. */
async function unsharedIn(job: Job, clone: Clone): Promise<Outgoing> {
  const records = await Records.open(job);
  const kept = { archive: archiveOf(job, records), records: records.all() };
  return outgoingOf(
    clone,
    kept,
    await sharedBase(clone, job.workspace.membership.branch ?? 'main'),
    -Infinity,
  );
}

export async function statusOf(job: Job): Promise<Status> {
  const { workspace } = job;
  const clone = await Clone.of(workspace.storeDir);
  const [url] = (await (await Remote.of(clone, false))?.pushUrls()) ?? [];
  const { waiting } = await unsharedIn(job, clone);
  const choice = choiceOf(workspace);
  return {
    schema: 1,
    joined: true,
    archive: clone.root,
    remote: url && withoutCredentials(url),
    person: workspace.membership.person,
    projects: [...choice, ...(workspace.membership.awaited ?? [])],
    proposed: teamChoice(workspace).filter((text) => !choice.includes(text)),
    hooks: hookStatuses(),
    watcherRunning: existsSync(watcherLock(hookFolder())) && isLocked(watcherLock(hookFolder())),
    waiting: waiting.map(({ id, family, dueAt, heldBecause }) => ({
      id,
      title: family?.members[0].title,
      project: family?.members[0].project,
      dueAt: heldBecause ? undefined : iso(dueAt),
      heldBecause,
    })),
    lastSyncAt: iso(readState(clone).lastSyncAt),
    lastError: lastErrorOf(clone),
  };
}
