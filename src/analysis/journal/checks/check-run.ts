// How the lint, type and build checks of a call ended. As with tests, a pass is never a guess.
import { oneLine } from '../../../model/conversation.ts';
import type { CheckFact } from '../../../model/journal.ts';
import { memoised } from '../../../model/memo.ts';
import type { ToolCall } from '../../../model/step.ts';
import { withoutTerminalCodes } from '../../../model/terminal-codes.ts';
import {
  type ShellCall,
  hasEnded,
  neverStarted,
  provenToSucceed,
  ranCommand,
  wasStopped,
} from '../shell/ending.ts';
import { INCIDENTAL, type Invocation, invocationsOf } from '../shell/invocations.ts';
import { type Checker, VERDICTS, checkerOf } from './checkers.ts';
import { COMMAND_LENGTH, testRunOf } from './run.ts';

interface FoundCheck {
  invocation: Invocation;
  checker: Checker;
}

export interface CheckRun extends FoundCheck {
  fact: Omit<CheckFact, 'evidence' | 'resolvedBy'>;
}

const runsOf = memoised(readRuns);

/** One for each check in the line. */
export function checkRunsOf(call: ToolCall): CheckRun[] {
  return ranCommand(call) ? runsOf(call) : [];
}

function readRuns(call: ShellCall): CheckRun[] {
  const found: FoundCheck[] = [];
  for (const invocation of invocationsOf(call.card)) {
    const checker = checkerOf(invocation);
    if (checker) found.push({ invocation, checker });
  }
  if (found.length === 0) return [];
  const shown = resultsShown(call, found);
  const canFail = Boolean(call.card.exitCode) && hasEnded(call) && !wasStopped(call) && !neverStarted(call);
  return found.map(({ invocation, checker }) => {
    const failed = canFail && invocation.ownsFailure;
    const result = provenToSucceed(call, invocation) ? 'passed' : failed ? 'failed' : shown.get(invocation);
    const command = oneLine(invocation.text, COMMAND_LENGTH);
    return {
      invocation,
      checker,
      fact: { kind: checker.kind, runner: checker.name, command, result: result ?? 'unknown' },
    };
  });
}

/** What the output says, for the checks whose words cannot be another's. */
function resultsShown(call: ShellCall, found: FoundCheck[]): Map<Invocation, CheckFact['result']> {
  const open = found.filter(({ invocation }) => !provenToSucceed(call, invocation));
  if (open.length === 0) return new Map();
  if (endedSilently(call, found)) return new Map(open.map(({ invocation }) => [invocation, 'passed']));
  const output = withoutTerminalCodes(call.output);
  const kinds = [...new Set(found.map(({ checker }) => checker.kind))];
  const saying = (verdict: 'failed' | 'passed'): FoundCheck[] => {
    const said = kinds.filter((kind) => VERDICTS[kind][verdict].test(output));
    return found.filter(({ checker }) => said.includes(checker.kind));
  };
  const failed = saying('failed');
  // A test runner that compiles prints the compiler's errors too.
  if (failed.length > 0) return soleResult(testRunOf(call)?.result === 'failed' ? [] : failed, 'failed');
  const passed = !call.card.exitCode && hasEnded(call) ? saying('passed') : [];
  return soleResult(passed, 'passed');
}

const soleResult = (
  [only, other]: FoundCheck[],
  result: CheckFact['result'],
): Map<Invocation, CheckFact['result']> => new Map(only && !other ? [[only.invocation, result]] : []);

/** As `tsc | head` does when it has nothing to complain of. */
const endedSilently = (call: ShellCall, found: FoundCheck[]): boolean =>
  call.card.exitCode === 0 &&
  call.output.trim() === '' &&
  found.every(({ invocation }) => invocation.reached !== 'maybe') &&
  !/>(?!&)|&\s*$/.test(call.card.command) &&
  invocationsOf(call.card).filter(
    ({ program }) => !INCIDENTAL.test(program) && !/^(head|tail|tee|cat)$/.test(program),
  ).length === found.length;
