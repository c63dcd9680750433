// Which calls went wrong, and how often each command did.
import type { Act } from '../journal/acts.ts';
import { commandNameOf } from '../journal/index.ts';
import { hasFailed } from '../../model/changes.ts';
import type { ToolCall } from '../../model/step.ts';

export type CommandCount = [name: string, runs: number, failures: number];

/** For these, exit code 1 is an answer: no match, or a difference. */
const ANSWERS_BY_EXIT_CODE = /^([ef]?grep|rg|ag|git grep|git diff|diff|cmp|test|\[|which|pgrep)$/;

const saysNo = (call: ToolCall): boolean =>
  call.card.kind === 'shell' &&
  call.card.exitCode === 1 &&
  ANSWERS_BY_EXIT_CODE.test(commandNameOf(call) ?? '');

/** A test run fails once, where it started, even if a pipe hid its exit code or a later poll showed it. */
export function failuresIn(acts: Act[]): Set<Act> {
  const testPolls = new Set(
    acts.flatMap(({ run }) => (run?.fact.result === 'failed' ? run.calls.slice(1) : [])),
  );
  return new Set(
    acts.filter(
      ({ call, run }) =>
        run?.fact.result === 'failed' || (hasFailed(call) && !testPolls.has(call) && !saysNo(call)),
    ),
  );
}

export function countCommands(acts: Act[], failures: Set<Act>): CommandCount[] {
  const counts = new Map<string, CommandCount>();
  for (const act of acts) {
    const { card, status } = act.call;
    if (card.kind !== 'shell' || status === 'denied' || status === 'skipped') continue;
    const name = commandNameOf(act.call);
    if (!name) continue;
    const [, runs = 0, failed = 0] = counts.get(name) ?? [];
    const started = card.followUp ? runs : runs + 1;
    // Several polls may report the end of one job.
    if (started > 0) counts.set(name, [name, started, Math.min(started, failed + Number(failures.has(act)))]);
  }
  return [...counts.values()];
}
