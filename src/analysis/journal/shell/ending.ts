// Whether a call's command ran, and what its end proves.
import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import type { Invocation } from './invocations.ts';

export type ShellCall = ToolCall & { card: CardOf<'shell'> };

/** The agent, or one of its hooks, turned the command down. */
const TURNED_DOWN =
  /^.{0,60}\b(?:blocked|rejected|PreToolUse|InputValidationError|invalid (?:arguments|input)|failed to parse function arguments)\b/i;

/** A command that reached the shell, or a check on one that did. */
export function ranCommand(call: ToolCall): call is ShellCall {
  const { card, status, output } = call;
  if (card.kind !== 'shell' || card.followUp === 'stop') return false;
  if (status === 'denied' || status === 'skipped') return false;
  return !(status === 'failed' && card.exitCode === undefined && TURNED_DOWN.test(output));
}

/** It came to its own end, good or bad. A background command's exit code is logged after its call. */
export const hasEnded = ({ status, card }: ShellCall): boolean =>
  status === 'ok' && (!card.running || card.exitCode !== undefined) && !card.signal && !card.timedOut;

export const provenToSucceed = (call: ShellCall, { provenByZero }: Invocation): boolean =>
  provenByZero && call.card.exitCode === 0 && hasEnded(call);

/** From 124 up, the code says that the program was stopped or never found. */
export const wasStopped = ({ card: { exitCode = 0 } }: ShellCall): boolean =>
  exitCode >= 124 && exitCode !== 255;

const NEVER_STARTED =
  /: (?:command )?not found$|command not found: |\bcd:(?:[^:\n]*:)? (?:no such file|can't cd)|Missing script: |no test specified|No module named (?:pytest|nose2|tox|mypy|ruff)$|No rule to make target|is not recognized as |Could not read package\.json|cannot find main module|could not find `Cargo\.toml`|could not determine executable|unrecognized arguments: /im;

/** The shell or the package manager gave up before the tool could do its work. */
export const neverStarted = ({ card, output }: ShellCall): boolean =>
  card.exitCode !== 0 && NEVER_STARTED.test(output);
