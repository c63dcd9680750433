// How often each command ran, and how often it was the one that failed.
import type { Act } from '../journal/acts.ts';
import { INCIDENTAL, invocationsOf } from '../journal/shell/invocations.ts';
import { culpritsOf } from '../journal/verdict.ts';

export type CommandCount = [name: string, runs: number, failures: number];

/** The commands of a line that are known to have run. */
function namesRun({ job, run, checks }: Act): string[] {
  if (!job) return [];
  const { card } = job.whole;
  const judged = [run, ...checks].flatMap((each) =>
    each && each.fact.result !== 'unknown' ? [each.fact.command] : [],
  );
  return invocationsOf(card)
    .filter(
      ({ program, reached, text }) =>
        !INCIDENTAL.test(program) &&
        (reached === 'always' || (reached === 'on-zero' && card.exitCode === 0) || judged.includes(text)),
    )
    .map(({ name }) => name);
}

/** A name counts once for a line, and a background job once with its polls. */
export function countCommands(acts: Act[]): CommandCount[] {
  const counts = new Map<string, CommandCount>();
  for (const act of acts) {
    if (!act.job) continue;
    const culprits = new Set(culpritsOf(act.job.whole));
    for (const name of new Set([...namesRun(act), ...culprits])) {
      const [, runs = 0, failures = 0] = counts.get(name) ?? [];
      counts.set(name, [name, runs + 1, failures + Number(culprits.has(name))]);
    }
  }
  return [...counts.values()];
}
