// The figures behind the charts and reports. An absent figure was not recorded, which is not the same as zero.
import type { Usage } from '../../model/primitives.ts';
import { totalTokens } from '../../model/stats.ts';
import { sumKnown, sumOf } from '../../model/sum.ts';
import { spendByModel, type SpendTotals, totalSpend } from '../cost/spend.ts';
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

export const countSessions = (entries: LedgerEntry[]): number =>
  new Set(entries.map(({ session }) => session.id)).size;

export const totalsOf = (entries: LedgerEntry[]): Totals => ({
  sessions: countSessions(entries),
  ...totalSpend(entries.flatMap(({ spend }) => spend)),
  activeMs: sumKnown(entries, ({ activeMs }) => activeMs),
  added: sumOf(entries, ({ added }) => added),
  removed: sumOf(entries, ({ removed }) => removed),
  finished: sumOf(entries, ({ counts }) => counts.finished ?? 0),
  commits: sumOf(entries, ({ counts }) => counts.commit ?? 0),
  pullRequests: sumOf(entries, ({ counts }) => counts['pull-request'] ?? 0),
  open: sumOf(entries, ({ counts }) => counts.open ?? 0),
});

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

export interface ModelUse extends SpendTotals {
  name: string;
  sessions: number;
  usage: Usage;
}

/** The costliest first. */
export function useByModel(entries: LedgerEntry[]): ModelUse[] {
  return spendByModel(entries.flatMap(({ spend }) => spend))
    .filter(([, usage]) => totalTokens(usage) > 0)
    .map((total) => ({
      name: total[0],
      sessions: countSessions(entries.filter(({ spend }) => spend.some(([model]) => model === total[0]))),
      ...totalSpend([total]),
      usage: total[1],
    }))
    .sort(byCost);
}

/** Counts sessions as it goes, given that each one's entries come together. */
interface Tally {
  sessions: number;
  lastSession?: string;
}

function countSession(tally: Tally, id: string): void {
  if (tally.lastSession !== id) tally.sessions++;
  tally.lastSession = id;
}

export interface ChangedFile extends Tally {
  project: string;
  path: string;
  changes: number;
}

export function mostChanged(entries: LedgerEntry[]): ChangedFile[] {
  const ofProject = ([project, own]: [string, LedgerEntry[]]): ChangedFile[] => {
    const byPath = new Map<string, ChangedFile>();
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
