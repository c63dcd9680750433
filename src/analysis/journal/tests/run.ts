// Whether a call ran tests, and how they ended. A pass is never a guess.
import type { CardOf } from '../../../model/card.ts';
import { oneLine } from '../../../model/conversation.ts';
import type { TestFact } from '../../../model/journal.ts';
import type { ToolCall } from '../../../model/step.ts';
import { type Invocation, invocationsOf } from '../shell/invocations.ts';
import { type Runner, runnerOf } from './runners.ts';
import { type Tally, tallyOf } from './tally.ts';

export type TestRun = Omit<TestFact, 'evidence' | 'resolvedBy'>;

const MAY_TEST =
  /test|spec|e2e|jest|mocha|ava|tap|jasmine|karma|uvu|nose|[tn]ox|behave|cucumber|unit|pest|bats|prove|busted|cypress|verify|check|\bt\b/i;
const COMMAND_LENGTH = 120;

/** The shell or the package manager gave up before any test could run. */
const NEVER_STARTED =
  /: (?:command )?not found$|command not found: |\bcd:.*(?:no such file|can't cd)|Missing script: |no test specified|No module named (?:pytest|nose2|tox)$|No rule to make target|is not recognized as |Could not read package\.json|could not determine executable|unrecognized arguments: /im;

export function testInvocationsOf(card: CardOf<'shell'>): { invocation: Invocation; runner: Runner }[] {
  if (!MAY_TEST.test(card.command)) return [];
  return invocationsOf(card).flatMap((invocation) => {
    const runner = runnerOf(invocation);
    return runner ? [{ invocation, runner }] : [];
  });
}

/** Undefined unless the call started tests or checked on them. Several runners in one line are one run. */
export function testRunOf(call: ToolCall): TestRun | undefined {
  const { card, status } = call;
  if (card.kind !== 'shell' || card.followUp === 'stop') return undefined;
  if (status === 'denied' || status === 'skipped') return undefined;
  const found = testInvocationsOf(card);
  if (!found[0]) return undefined;
  const invocations = found.map(({ invocation }) => invocation);
  const tally = tallyOf(call.output);
  const result = resultOf(call, card, invocations, tally);
  const counts = result !== 'unknown' && (tally.passed || tally.failed);
  return {
    runner: found[0].runner.name,
    command: oneLine([...new Set(invocations.map(({ text }) => text))].join('; '), COMMAND_LENGTH),
    result,
    ...(counts && { passed: tally.passed, failed: tally.failed }),
  };
}

function resultOf(
  call: ToolCall,
  card: CardOf<'shell'>,
  runs: Invocation[],
  tally: Tally,
): TestRun['result'] {
  if (tally.failed) return 'failed';
  const ended = call.status === 'ok' && !card.running && !card.signal && !card.timedOut;
  if (ended && card.exitCode === 0 && runs.every((run) => run.provenByZero)) {
    return tally.empty ? 'unknown' : 'passed';
  }
  if (card.exitCode !== 0 && tally.successes === 0 && NEVER_STARTED.test(call.output)) return 'unknown';
  if (tally.failure) return 'failed';
  // From 124 up, the code says that the runner was stopped or never found.
  if (!ended || tally.empty || ((card.exitCode ?? 0) >= 124 && card.exitCode !== 255)) return 'unknown';
  if (card.exitCode && runs.some((run) => run.ownsFailure)) return 'failed';
  const partsSuffice = runs.length === 1 && !runs[0]?.filtered && !call.truncated && !card.exitCode;
  return (partsSuffice ? tally.successes : tally.verdicts) >= runs.length ? 'passed' : 'unknown';
}
