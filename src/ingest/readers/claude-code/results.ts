// What a result adds to its call. `details` is the record's `toolUseResult`, which is often missing.
import type { CardOf, Hunk } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { asNumber, asObject, asObjects, asString, asStrings, flag, nonEmpty, parseJson } from '../json.ts';
import type { JsonObject } from '../json.ts';
import { outerTagText } from '../tags.ts';
import { searchHits } from './hits.ts';

const REFUSED = /^(The user doesn't want to|User rejected )/;
const NOT_PERMITTED =
  /^(Claude requested permissions to |This (Bash )?command (requires approval|contains multiple operations)|Permission (to use|for this) .{0,2000}denied|.{0,2000} was blocked\. For security, Claude Code|Answer questions\?$|Exit plan mode\?$)/;
/** By a hook, or by Claude Code's own checks of a command. */
const BLOCKED =
  /^(PreToolUse:\S+ hook |Hook PreToolUse|\w+ operation blocked by hook|(Command )?[Cc]ontains (\$\(\) )?(command|process|simple)[ _](substitution|expansion))/;
const CANCELLED = /^(Interrupted by user$|Sibling tool call errored|Cancelled: parallel tool call)/;
const REASON = /(?:the user said|reason for the rejection):\s*/;
const INTERRUPTED = '[Request interrupted by user';

/** `denial` is how recent versions name what stopped a call. */
export function applyError(call: ToolCall, details: JsonObject, denial: string | undefined): void {
  const { card } = call;
  const isRejected = call.output.startsWith('<tool_use_error>');
  if (isRejected) call.output = outerTagText(call.output, 'tool_use_error')!;
  const { output } = call;
  const exit = card.kind === 'shell' ? /^(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)/.exec(output) : null;
  call.status = exit ? 'ok' : 'failed';
  if (card.kind === 'shell') {
    if (exit) [card.exitCode, call.output] = [Number(exit[1]), output.slice(exit[0].length)];
    card.timedOut = flag(call.output.startsWith('Command timed out'));
  }
  if (card.kind === 'plan') card.approved = false;
  const wasStopped = details.interrupted || denial === 'interrupted' || denial === 'cancelled';
  if (wasStopped || call.output.startsWith(INTERRUPTED) || CANCELLED.test(output)) {
    call.status = 'interrupted';
  } else if (REFUSED.test(output)) {
    const marker = REASON.exec(output);
    const reason = marker ? output.slice(marker.index + marker[0].length).split('\n\nNote: ')[0] : undefined;
    call.status = 'denied';
    call.approval = { outcome: 'denied', reason: reason?.trim() };
    call.output = '';
  } else if (!exit && (denial || NOT_PERMITTED.test(output) || BLOCKED.test(output))) {
    call.status = 'denied';
    call.approval = { outcome: 'denied' };
  } else if (!exit && isRejected && card.kind === 'shell' && !card.followUp) {
    // Claude Code found fault with the command's form, and nobody was asked.
    call.status = 'denied';
  }
}

/** Results that only confirm what the card shows are dropped. */
export function applySuccess(call: ToolCall, details: JsonObject): void {
  const { card } = call;
  call.status = 'ok';
  switch (card.kind) {
    case 'shell':
      return card.followUp ? undefined : finishShell(call, card, details);
    case 'read':
      return finishRead(call, card, asObject(details.file));
    case 'search':
      if (call.tool === 'LS') call.output = call.output.split('\nNOTE: do any of the files above')[0]!;
      card.hits = searchHits(call, card);
      card.truncated = flag(
        details.truncated || details.appliedLimit || call.output.includes('(Results are truncated'),
      );
      return;
    case 'web':
      card.statusCode = asNumber(details.code);
      if (card.query !== undefined) finishWebSearch(call, card, details);
      return;
    case 'question':
      return finishQuestion(call, card, asObject(details.answers));
    case 'edit':
      card.changes[0]!.hunks = hunksOf(details) ?? card.changes[0]!.hunks;
      break;
    case 'write':
      card.overwrote = flag(details.type ? details.type === 'update' : call.output.startsWith('The file '));
      card.hunks = card.overwrote && hunksOf(details);
      break;
    case 'plan':
      card.approved = true;
      // The user may have edited the plan before approving it.
      card.plan = asString(details.plan) || card.plan;
      break;
    case 'todo':
      break;
    default:
      return;
  }
  call.output = '';
}

const hunksOf = ({ structuredPatch }: JsonObject): Hunk[] | undefined =>
  nonEmpty(
    asObjects(structuredPatch).map(({ oldStart, newStart, lines }) => ({
      oldStart: asNumber(oldStart),
      newStart: asNumber(newStart),
      // "\ No newline at end of file" is not a line of the file.
      text: asStrings(lines)
        .filter((line) => line[0] !== '\\')
        .join('\n'),
    })),
  );

const STARTED =
  /^(?:Command (?:running in background|was manually backgrounded by user) with ID: |Monitor started \(task )([\w-]+)/;

function finishShell(call: ToolCall, card: CardOf<'shell'>, details: JsonObject): void {
  const isMonitor = call.tool === 'Monitor';
  card.job =
    asString(isMonitor ? details.taskId : details.backgroundTaskId) ?? STARTED.exec(call.output)?.[1];
  if (call.output === '(Bash completed with no output)') call.output = '';
  if (details.interrupted) call.status = 'interrupted';
  else if (card.job !== undefined || isMonitor || asObject(call.input).run_in_background) card.running = true;
  // An interpretation, such as "No matches found", stands for a non-zero code that the log leaves out.
  else if (!details.returnCodeInterpretation) card.exitCode = 0;
}

const LINE_NUMBER = /(^|\n) {0,8}(\d{1,9})[→\t]/g;

function finishRead(call: ToolCall, card: CardOf<'read'>, file: JsonObject): void {
  const firstLine = /^ {0,8}(\d{1,9})[→\t]/.exec(call.output)?.[1];
  card.startLine = firstLine ? Number(firstLine) : asNumber(file.startLine);
  card.totalLines = asNumber(file.totalLines);
  call.output = asString(file.content) ?? (firstLine ? call.output.replace(LINE_NUMBER, '$1') : call.output);
}

function finishWebSearch(call: ToolCall, card: CardOf<'web'>, { results }: JsonObject): void {
  const lines = call.output.split('\n');
  const isLinks = (line: string): boolean => line.startsWith('Links: [');
  const links = results
    ? asObjects(results).flatMap(({ content }) => asObjects(content))
    : lines.filter(isLinks).flatMap((line) => asObjects(parseJson(line.slice('Links: '.length))));
  card.results = nonEmpty(
    links.flatMap(({ url, title }) => (typeof url === 'string' ? [{ url, title: asString(title) }] : [])),
  );
  if (!card.results) return;
  const isWrapper = (line: string): boolean => /^(Web search results for query: |REMINDER: )/.test(line);
  call.output = lines
    .filter((line) => !isLinks(line) && !isWrapper(line))
    .join('\n')
    .trim();
}

function finishQuestion(call: ToolCall, { questions }: CardOf<'question'>, answers: JsonObject): void {
  for (const question of questions) {
    const given = answers[question.question];
    const answer = asString(given) ?? quotedAnswer(call.output, question.question);
    // Several choices come joined by commas, which a label or free text may hold too.
    const parts = answer?.split(', ');
    const areLabels = parts?.every((part) => question.options.some(({ label }) => label === part));
    question.answers = nonEmpty(asStrings(given)) ?? (areLabels ? parts : answer ? [answer] : undefined);
  }
  if (questions.length > 0 && questions.every((question) => question.answers)) call.output = '';
}

function quotedAnswer(output: string, question: string): string | undefined {
  const rest = output.split(`"${question}"="`)[1];
  return rest?.split(/"(?:, "|\. You can now|$)/)[0];
}
