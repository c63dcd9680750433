// A session's test runs in order: background jobs joined with their polls, failures with later passes.
import type { Evidence, TestFact } from '../../../model/journal.ts';
import type { SessionTree } from '../../../model/session.ts';
import type { ToolCall } from '../../../model/step.ts';
import { joinPath } from '../shell/paths.ts';
import { type Deed, workByTurn } from '../work.ts';
import { testInvocationsOf, testRunOf } from './run.ts';
import { type Scope, scopeKey, scopesOf, widerKeys } from './scope.ts';

export interface PlacedRun {
  fact: TestFact;
  /** The call that started the run, then those that checked on it. */
  calls: [ToolCall, ...ToolCall[]];
  /** Equal for runs of the same tests. */
  key: string;
  scopes: Scope[];
}

export function testHistoryOf(deeds: Deed[]): PlacedRun[] {
  const runs = jobsOf(deeds).flatMap(placedRun);
  resolveFailures(runs);
  return runs;
}

/** For each call that shows a failed test run, the later pass that covers it. */
export function laterPassesOf(tree: SessionTree): Map<ToolCall, Evidence> {
  const passes = new Map<ToolCall, Evidence>();
  for (const { fact, calls } of testHistoryOf(workByTurn(tree).flatMap((work) => work.calls))) {
    for (const call of calls) if (fact.resolvedBy) passes.set(call, fact.resolvedBy);
  }
  return passes;
}

type Job = [Deed, ...Deed[]];

function jobsOf(deeds: Deed[]): Job[] {
  const jobs: Job[] = [];
  const byName = new Map<string, Job>();
  for (const deed of deeds) {
    const { card } = deed.call;
    if (card.kind !== 'shell' || card.followUp === 'stop') continue;
    const name = `${deed.session.id} ${card.job}`;
    const started = card.followUp && card.job !== undefined ? byName.get(name) : undefined;
    if (started) started.push(deed);
    else {
      const job: Job = [deed];
      jobs.push(job);
      if (card.job !== undefined) byName.set(name, job);
    }
  }
  return jobs;
}

function placedRun(job: Job): PlacedRun[] {
  const [first, ...polls] = job;
  const { card } = first.call;
  if (card.kind !== 'shell') return [];
  const last =
    polls.find(({ call }) => call.card.kind === 'shell' && call.card.exitCode !== undefined) ??
    polls.at(-1) ??
    first;
  const run = testRunOf(
    last === first ? first.call : joined(job.slice(0, job.indexOf(last) + 1), card.command, last.call),
  );
  if (!run) return [];
  const start = joinPath(first.session.cwd ?? '', card.cwd ?? '');
  const scopes = testInvocationsOf(card).flatMap(({ invocation, runner }) =>
    scopesOf(runner, joinPath(start, invocation.folder)),
  );
  const calls: PlacedRun['calls'] = [first.call, ...polls.map(({ call }) => call)];
  return [{ fact: { ...run, evidence: last.evidence }, calls, key: scopes.map(scopeKey).join('\n'), scopes }];
}

/** A job as if it had been one call. Some agents repeat the earlier output in each poll. */
function joined(job: Deed[], command: string, last: ToolCall): ToolCall {
  const outputs = job.map(({ call }) => call.output);
  const output = outputs.filter((text, index) => !outputs[index + 1]?.startsWith(text)).join('\n');
  return last.card.kind === 'shell' ? { ...last, output, card: { ...last.card, command } } : last;
}

function resolveFailures(runs: PlacedRun[]): void {
  const nextPass = new Map<string, number>();
  for (const [index, { fact, scopes }] of [...runs.entries()].reverse()) {
    if (fact.result === 'passed') for (const scope of scopes) nextPass.set(scopeKey(scope), index);
    if (fact.result !== 'failed') continue;
    const firstPassOver = (scope: Scope): number =>
      widerKeys(scope).reduce((first, key) => Math.min(first, nextPass.get(key) ?? Infinity), Infinity);
    const pass = runs[scopes.reduce((latest, scope) => Math.max(latest, firstPassOver(scope)), 0)];
    if (pass) fact.resolvedBy = pass.fact.evidence;
  }
}
