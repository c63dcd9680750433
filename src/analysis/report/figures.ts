// The figures behind the charts and reports. An absent figure was not recorded, which is not the same as zero.
import type { Usage } from '../../model/primitives.ts';
import { totalTokens } from '../../model/stats.ts';
import { addKnown } from '../../model/sum.ts';
import { type Spend, spendByModel, type SpendTotals, totalSpend } from '../cost/spend.ts';
import type { LedgerEntry } from './ledger.ts';

export interface Totals extends SpendTotals {
  sessions: number;
  activeMs?: number;
  added: number;
  removed: number;
  finished: number;
  commits: number;
  pullRequests: number;
  open: number;
}

/** Everything here relies on a session's entries coming together, as `selectEntries` gives them. */
export const countSessions = (entries: LedgerEntry[]): number =>
  entries.reduce(
    (count, { session }, index) => count + Number(session.id !== entries[index - 1]?.session.id),
    0,
  );

/** Several times as fast as `flatMap`. */
function spendIn(entries: LedgerEntry[]): Spend[] {
  const all: Spend[] = [];
  for (const { spend } of entries) all.push(...spend);
  return all;
}

export function totalsOf(entries: LedgerEntry[]): Totals {
  const totals: Totals = {
    sessions: countSessions(entries),
    ...totalSpend(spendIn(entries)),
    activeMs: undefined,
    added: 0,
    removed: 0,
    finished: 0,
    commits: 0,
    pullRequests: 0,
    open: 0,
  };
  for (const { activeMs, added, removed, counts } of entries) {
    totals.activeMs = addKnown(totals.activeMs, activeMs);
    totals.added += added;
    totals.removed += removed;
    totals.finished += counts.finished ?? 0;
    totals.commits += counts.commit ?? 0;
    totals.pullRequests += counts['pull-request'] ?? 0;
    totals.open += counts.open ?? 0;
  }
  return totals;
}

export const totalsBy = (
  entries: LedgerEntry[],
  field: 'project' | 'person' | 'agent',
): (Totals & { name: string })[] =>
  [...Map.groupBy(entries, ({ session }) => session[field])].map(([name, own]) => ({
    name,
    ...totalsOf(own),
  }));

export const byCost = (a: SpendTotals, b: SpendTotals): number =>
  (b.costUsd ?? -1) - (a.costUsd ?? -1) || (b.tokens ?? 0) - (a.tokens ?? 0);

/** Counts sessions as it goes. */
interface Tally {
  sessions: number;
  lastSession?: string;
}

function countSession(tally: Tally, id: string): void {
  if (tally.lastSession !== id) tally.sessions++;
  tally.lastSession = id;
}

export interface ModelUse extends SpendTotals {
  name: string;
  sessions: number;
  usage: Usage;
}

/** The costliest first. */
export function useByModel(entries: LedgerEntry[]): ModelUse[] {
  const users = new Map<string, Tally>();
  for (const { session, spend } of entries) {
    for (const [model] of spend) {
      if (!users.has(model)) users.set(model, { sessions: 0 });
      countSession(users.get(model) as Tally, session.id);
    }
  }
  return spendByModel(spendIn(entries))
    .filter(([, usage]) => totalTokens(usage) > 0)
    .map((total) => ({
      name: total[0],
      sessions: users.get(total[0])?.sessions ?? 0,
      ...totalSpend([total]),
      usage: total[1],
    }))
    .sort(byCost);
}

export interface FileTally extends Tally {
  project: string;
  path: string;
  changes: number;
}

export function mostChanged(entries: LedgerEntry[]): FileTally[] {
  const ofProject = ([project, own]: [string, LedgerEntry[]]): FileTally[] => {
    const byPath = new Map<string, FileTally>();
    for (const { session, files } of own) {
      for (const [path, changes] of files) {
        let file = byPath.get(path);
        if (!file) byPath.set(path, (file = { project, path, changes: 0, sessions: 0 }));
        file.changes += changes;
        countSession(file, session.id);
      }
    }
    return [...byPath.values()];
  };
  return [...Map.groupBy(entries, ({ session }) => session.project)]
    .flatMap(ofProject)
    .sort((a, b) => b.sessions - a.sessions || b.changes - a.changes);
}

/** Its sessions are those that it failed in. */
export interface FailingCommand extends Tally {
  name: string;
  runs: number;
  failures: number;
}

export function failingCommands(entries: LedgerEntry[]): FailingCommand[] {
  const byName = new Map<string, FailingCommand>();
  for (const { session, commands } of entries) {
    for (const [name, runs, failures] of commands) {
      let command = byName.get(name);
      if (!command) byName.set(name, (command = { name, runs: 0, failures: 0, sessions: 0 }));
      command.runs += runs;
      command.failures += failures;
      if (failures > 0) countSession(command, session.id);
    }
  }
  return [...byName.values()]
    .filter(({ failures }) => failures > 0)
    .sort((a, b) => b.failures - a.failures || a.runs - b.runs);
}
