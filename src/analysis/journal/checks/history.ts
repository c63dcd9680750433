// A session's tests and other checks in order, each failure with the later pass that covers it.
import type { CheckFact, TestFact } from '../../../model/journal.ts';
import type { ShellJob } from '../jobs.ts';
import { joinPath } from '../shell/paths.ts';
import { checkRunsOf } from './check-run.ts';
import { testInvocationsOf, testRunOf } from './run.ts';
import { type Scope, scopeKey, scopesOf, widerKeys } from './scope.ts';

export interface PlacedRun<Fact extends TestFact | CheckFact = TestFact | CheckFact> {
  fact: Fact;
  /** Equal for runs of the same tests or check. */
  key: string;
  scopes: Scope[];
}

const placed = <Fact extends TestFact | CheckFact>(fact: Fact, scopes: Scope[]): PlacedRun<Fact> => ({
  fact,
  scopes,
  key: scopes.map(scopeKey).join('\n'),
});

const folderOf = ({ whole }: ShellJob, cwd: string | undefined, below: string): string =>
  joinPath(joinPath(cwd ?? '', whole.card.cwd ?? ''), below);

/** `cwd` is the folder of the session that ran the job. */
export function testsIn(job: ShellJob, cwd: string | undefined): PlacedRun<TestFact> | undefined {
  const run = testRunOf(job.whole);
  if (!run) return undefined;
  const scopes = testInvocationsOf(job.whole.card).flatMap(({ invocation, runner }) =>
    scopesOf(runner, folderOf(job, cwd, invocation.folder)),
  );
  return placed({ ...run, evidence: job.evidence }, scopes);
}

export const checksIn = (job: ShellJob, cwd: string | undefined): PlacedRun<CheckFact>[] =>
  checkRunsOf(job.whole).map(({ fact, checker, invocation }) =>
    placed({ ...fact, evidence: job.evidence }, scopesOf(checker, folderOf(job, cwd, invocation.folder))),
  );

export function resolveFailures(runs: PlacedRun[]): void {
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

/** The last run of each command, without the failures that another of these runs mended. */
export function standingRuns<Fact extends TestFact | CheckFact>(runs: PlacedRun<Fact>[]): Fact[] {
  const lastRuns = new Map(runs.map((run) => [run.key, run]));
  const own = new Set(runs.map(({ fact }) => fact.evidence));
  const failures = Map.groupBy(
    runs.filter(({ fact }) => fact.result === 'failed'),
    ({ key }) => key,
  );
  return runs
    .filter((run) => lastRuns.get(run.key) === run && !(run.fact.resolvedBy && own.has(run.fact.resolvedBy)))
    .map(({ fact, key }) => {
      const failedRuns = fact.result === 'passed' && failures.get(key)?.length;
      return failedRuns ? { ...fact, failedRuns } : fact;
    });
}
