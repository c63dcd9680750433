// Whether a call ran tests, and how they ended. A pass is never a guess.
import type { CardOf } from '../../../model/card.ts';
import { oneLine } from '../../../model/conversation.ts';
import type { TestFact } from '../../../model/journal.ts';
import { memoised } from '../../../model/memo.ts';
import type { ToolCall } from '../../../model/step.ts';
import {
  type ShellCall,
  hasEnded,
  neverStarted,
  provenToSucceed,
  ranCommand,
  wasStopped,
} from '../shell/ending.ts';
import { type Invocation, invocationsOf } from '../shell/invocations.ts';
import { type Runner, runnerOf } from './runners.ts';
import { type Tally, tallyOf } from './tally.ts';

export type TestRun = Omit<TestFact, 'evidence' | 'resolvedBy'>;

const MAY_TEST =
  /test|spec|e2e|jest|mocha|ava|tap|jasmine|karma|uvu|nose|[tn]ox|behave|cucumber|unit|pest|bats|prove|busted|cypress|verify|check|\bt\b/i;
export const COMMAND_LENGTH = 120;

export function testInvocationsOf(card: CardOf<'shell'>): { invocation: Invocation; runner: Runner }[] {
  if (!MAY_TEST.test(card.command)) return [];
  return invocationsOf(card).flatMap((invocation) => {
    const runner = runnerOf(invocation);
    return runner ? [{ invocation, runner }] : [];
  });
}

const runOf = memoised(readRun);

/** Undefined unless the call started tests or checked on them. Several runners in one line are one run. */
export function testRunOf(call: ToolCall): TestRun | undefined {
  return ranCommand(call) ? runOf(call) : undefined;
}

function readRun(call: ShellCall): TestRun | undefined {
  const found = testInvocationsOf(call.card);
  if (!found[0]) return undefined;
  const invocations = found.map(({ invocation }) => invocation);
  const tally = tallyOf(call.output);
  const result = resultOf(call, invocations, tally);
  const counts = result !== 'unknown' && (tally.passed || tally.failed);
  return {
    runner: found[0].runner.name,
    command: oneLine([...new Set(invocations.map(({ text }) => text))].join('; '), COMMAND_LENGTH),
    result,
    ...(counts && { passed: tally.passed, failed: tally.failed }),
  };
}

function resultOf(call: ShellCall, runs: Invocation[], tally: Tally): TestRun['result'] {
  const { card } = call;
  if (tally.failed) return 'failed';
  if (runs.every((run) => provenToSucceed(call, run))) return tally.empty ? 'unknown' : 'passed';
  if (tally.successes === 0 && neverStarted(call)) return 'unknown';
  if (tally.failure) return 'failed';
  if (!hasEnded(call) || tally.empty || wasStopped(call)) return 'unknown';
  if (card.exitCode && runs.some((run) => run.ownsFailure)) return 'failed';
  const partsSuffice = runs.length === 1 && !runs[0]?.filtered && !call.truncated && !card.exitCode;
  return (partsSuffice ? tally.successes : tally.verdicts) >= runs.length ? 'passed' : 'unknown';
}
