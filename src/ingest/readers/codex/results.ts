// What an output, or a richer event about the same call, adds to it. Codex has no error flag.
import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { asNumber, asObject, asObjects, asString, asStrings, flag, nonEmpty, parseJson } from '../json.ts';
import type { JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { appliedChanges, describeCommand } from './cards.ts';
import { imagesOf, textsOf } from './content.ts';
import type { Output } from './output.ts';
import { statusText } from './user-text.ts';

const DENIED =
  /^(exec_command failed[^\n]{0,2000})?\b(exec command |patch )?rejected by user|^patch rejected: /;
/** By a rule or a hook, with no one asked. */
const BLOCKED =
  /^(approval policy is |(Command|Tool call) blocked by |(exec_command failed|execution error)[^\n]{0,2000}\bRejected\(|[^\n]{0,2000}rejected: blocked by policy)/;
const ABORTED = /^(Wall time: [^\n]*\n)?aborted( by user[^\n]*)?$/;
const FAILED =
  /^(apply_patch verification failed|failed to parse function arguments|(exec_command|write_stdin|collab \w+) failed|failed in sandbox|execution error|unsupported (custom tool )?call|tool call (error|failed)|unable to (locate|process) image|err: )/;
const CUT = /…\d+ (tokens|chars) truncated…|\[\.\.\. omitted \d+ of \d+ lines \.\.\.\]/;

/** The text says that a call was not carried out. */
export const isRefusal = (text: string): boolean => [DENIED, BLOCKED, FAILED].some((kind) => kind.test(text));

export function applyOutput(call: ToolCall, { text, exitCode, job, headline }: Output): void {
  const { card } = call;
  const isWrapped = exitCode !== undefined || headline !== undefined;
  const hadEvent = card.kind === 'shell' && card.exitCode !== undefined;
  if (hadEvent) keepFuller(call, text);
  else [call.output, call.truncated] = [text, flag(CUT.test(text))];
  if (call.status === 'missing' || call.status === 'interrupted') call.status = 'ok';

  if (card.kind === 'shell') {
    card.exitCode = exitCode ?? card.exitCode;
    card.running = flag(job);
    card.job ??= job;
    card.timedOut = flag(exitCode === 124 && text.startsWith('command timed out'));
  } else if (exitCode || headline === 'Script failed') call.status = 'failed';

  if (DENIED.test(text) && exitCode !== 0 && !job) deny(call);
  else if (!isWrapped && BLOCKED.test(text)) deny(call);
  else if (!isWrapped && ABORTED.test(text)) call.status = 'interrupted';
  else if (!isWrapped && FAILED.test(text)) call.status = 'failed';

  if (call.status !== 'ok') return;
  if (card.kind === 'todo' || card.kind === 'edit' || text === '{"accepted":true}') call.output = '';
  else if (card.kind === 'question') applyAnswers(call, card);
  else if (card.kind === 'delegate' && card.followUp) {
    const statuses = Object.values(asObject(asObject(parseJson(text)).status)).map(statusText);
    if (statuses.length > 0 && statuses.every(Boolean)) call.output = statuses.join('\n\n');
  }
}

/** A command's output is logged twice, and either copy may lack a part. */
function keepFuller(call: ToolCall, text: string): void {
  const truncated = flag(CUT.test(text));
  const isFuller = truncated === call.truncated ? text.length > call.output.length : !truncated;
  if (text && (isFuller || !call.output)) [call.output, call.truncated] = [text, truncated];
}

function deny(call: ToolCall): void {
  call.status = 'denied';
  call.approval = { outcome: 'denied' };
  if (call.card.kind === 'shell') call.card.exitCode = undefined;
}

function applyAnswers(call: ToolCall, card: CardOf<'question'>): void {
  const answers = asObject(asObject(parseJson(call.output)).answers);
  asObjects(asObject(call.input).questions).forEach(({ id }, index) => {
    card.questions[index]!.answers = nonEmpty(asStrings(asObject(answers[asString(id) ?? '']).answers));
  });
  if (card.questions.some((question) => question.answers)) call.output = '';
}

export type EndKind = 'command' | 'patch' | 'mcp';

export function applyEnd(call: ToolCall, kind: EndKind, event: JsonObject, context: ReadContext): void {
  if (call.status === 'missing' || call.status === 'interrupted') call.status = 'ok';
  const streams = [event.stdout, event.stderr].map(asString).filter(Boolean).join('\n');
  const { card } = call;
  if (kind === 'command' && card.kind === 'shell') {
    card.exitCode = asNumber(event.exit_code) ?? card.exitCode;
    card.description = describeCommand(event.parsed_cmd);
    keepFuller(call, asString(event.aggregated_output) || streams);
    if (event.status === 'failed' && card.exitCode === undefined) call.status = 'failed';
  } else if (kind === 'patch') {
    const changes = nonEmpty(appliedChanges(event.changes));
    if (changes && card.kind !== 'script') call.card = { kind: 'edit', changes };
    if (event.success === false || event.status === 'failed')
      [call.status, call.output] = ['failed', streams || call.output];
  } else if (kind === 'mcp') {
    const outcome = asObject(event.result);
    const result = asObject(outcome.Ok ?? outcome);
    const error = outcome.Err ?? event.error;
    if (error || result.isError || event.status === 'failed') call.status = 'failed';
    call.output =
      textsOf(result.content).join('\n') || (asString(asObject(error).message ?? error) ?? call.output);
    call.images = nonEmpty(imagesOf(result.content, context)) ?? call.images;
  }
  if (event.status === 'declined') deny(call);
}
