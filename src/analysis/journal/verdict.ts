// Whether a call went wrong, and which of its commands is to blame. Pages, search and insights all ask here.
import { hasFailed } from '../../model/changes.ts';
import { oneLine } from '../../model/conversation.ts';
import type { ToolCall } from '../../model/step.ts';
import { checkRunsOf } from './checks/check-run.ts';
import { testInvocationsOf, testRunOf } from './checks/run.ts';
import { type ShellCall, ranCommand } from './shell/ending.ts';
import { INCIDENTAL, type Invocation, invocationsOf } from './shell/invocations.ts';

/** For these, exit code 1 is an answer: no match, or a difference. */
const ANSWERS_BY_EXIT_CODE =
  /^([ef]?grep|rg|ag|git (grep|diff|config|check-ignore|merge-base)|diff|cmp|test|\[|which|command|pgrep|pkill|lsof)$/;
const LINE_LENGTH = 80;

/** A test or check that fails behind a pipe counts. A refusal, or a `grep` without a match, does not. */
export function wentWrong(call: ToolCall): boolean {
  if (!ranCommand(call)) return hasFailed(call);
  if (testRunOf(call)?.result === 'failed' || failedChecks(call).length > 0) return true;
  return (
    hasFailed(call) && !(call.card.exitCode === 1 && ANSWERS_BY_EXIT_CODE.test(enderOf(call)?.name ?? ''))
  );
}

/** The names of the commands that failed, or the whole line where the log cannot tell which did. */
export function culpritsOf(call: ShellCall): string[] {
  if (!wentWrong(call)) return [];
  const tests = testRunOf(call)?.result === 'failed' ? testInvocationsOf(call.card) : [];
  const testNames = new Set(tests.map(({ invocation }) => invocation.name));
  const names = [...(testNames.size === 1 ? testNames : []), ...failedChecks(call).map(({ name }) => name)];
  if (names.length > 0) return [...new Set(names)];
  const ender = tests.length === 0 ? enderOf(call) : undefined;
  return [ender && ender.program !== 'exit' ? ender.name : oneLine(call.card.command, LINE_LENGTH)].filter(
    Boolean,
  );
}

const failedChecks = (call: ToolCall): Invocation[] =>
  checkRunsOf(call).flatMap(({ fact, invocation }) => (fact.result === 'failed' ? [invocation] : []));

/** Such as `cat: a.txt: No such file`, `bash: line 1: cd: …` or `zsh: command not found: tree`. */
const COMPLAINT = /^(?:\S*sh: |\(eval\):)?(?:(?:line )?\d+: )?(?:command not found: (\S+)|([^\s:]+):)/;

/** The command whose failure ended the line. */
function enderOf(call: ShellCall): Invocation | undefined {
  const all = invocationsOf(call.card);
  const [, missing, speaker = missing] =
    COMPLAINT.exec(call.output.slice(-400).trimEnd().split('\n').at(-1) ?? '') ?? [];
  const complained = all.filter(({ program, provenByZero }) => provenByZero && program === speaker);
  // A time-out may strike anywhere in the line.
  const wasCut = call.card.timedOut || call.card.signal;
  const working = all.filter(({ program }) => !INCIDENTAL.test(program));
  const suspects = wasCut ? [working] : [complained, all.filter(({ ownsFailure }) => ownsFailure)];
  return [all, ...suspects].find((list) => list.length === 1)?.[0];
}
