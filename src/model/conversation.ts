// What a turn asked and what it answered.
import { MASK_START } from './mask.ts';
import { memoised } from './memo.ts';
import { type Link, linkOf, setsTask, withoutFiller } from './requests.ts';
import type { Session } from './session.ts';
import type { Step, TextBlock, ToolCall } from './step.ts';
import type { EntryOf, Prompt, Turn } from './turn.ts';
import { callsOf, placedCalls, stepsOf } from './walk.ts';
import { withoutTerminalCodes } from './terminal-codes.ts';

/** The prompt or command that set the turn going, or else the first prompt that came during it. */
export function requestOf(turn: Turn): Prompt | EntryOf<'command'> | undefined {
  let command: EntryOf<'command'> | undefined;
  let hasStarted = false;
  for (const entry of turn.entries) {
    if (entry.type === 'prompt') return entry;
    if (entry.type === 'command' && !hasStarted) command = entry;
    if (entry.type === 'step' && command) break;
    hasStarted ||= entry.type === 'step';
  }
  return command;
}

/** The text that closes a turn. Remarks made on the way to a tool call are not an answer. */
export function answerOf(turn: Turn): { step: Step; blocks: TextBlock[] } | undefined {
  const step = stepsOf(turn).findLast((candidate) => candidate.blocks.length > 0);
  if (!step) return undefined;
  const blocks = step.blocks
    .slice(step.blocks.findLastIndex((block) => block.type === 'call') + 1)
    .filter((block): block is TextBlock => block.type === 'text' && block.text.trim() !== '');
  return blocks.length > 0 ? { step, blocks } : undefined;
}

/** Any run of white space and control characters but a lone space, which is most of them and needs no work. */
const BLANKS = /(?! [^\s\0-\x1f\x7f-\x9f])[\s\0-\x1f\x7f-\x9f]+/g;

/** Redacted text as one line of at most about `length` characters, cut at a word where there is one. */
export function oneLine(text: string, length: number): string {
  const line = withoutTerminalCodes(text.trimStart().slice(0, length * 8))
    .replace(BLANKS, ' ')
    .trim();
  if (line.length <= length) return line;
  const space = line.lastIndexOf(' ', length);
  let end = space > length * 0.6 ? space : length;
  const maskStart = line.lastIndexOf(MASK_START, end);
  if (maskStart >= 0) end = Math.max(end, line.indexOf(']', maskStart) + 1);
  // A cut must not leave half a surrogate pair or a dangling joiner.
  return `${line.slice(0, end).replace(/[\ud800-\udbff\u200d]$/u, '')}…`;
}

const FRONT_MATTER = /^---\r?\n[\w-]+:[^]*?\n---\s+(?=\S)/;
/** A rule, a fence, a table, or a tag that has a line to itself. */
const PASTED = /\n[ \t]*(?:(?:[-=_*─━]{3,}|<[a-z][^<>\n]*>)[ \t\r]*\n|```|~~~|\|.*\|)/;
/** Shorter words, such as "fix this", mean nothing without what was pasted after them. */
const STANDS_ALONE = 20;

/** A request as one line, which ends where its writer's own words give way to pasted material. */
export function requestLine(text: string, length: number): string {
  const request = text
    .trimStart()
    .replace(FRONT_MATTER, '')
    .slice(0, length * 8)
    // Typed in a terminal to get a new line.
    .replace(/\\\r?\n/g, '\n');
  const end = request.search(PASTED);
  const own = request.slice(0, Math.max(0, end));
  const suffices = own.trim().length >= STANDS_ALONE || /^\n---\r?\n[\w-]+:/.test(request.slice(end));
  if (own && suffices) return oneLine(own, length);
  return oneLine(request.replace(/^[ \t]*(?:```|~~~)[\w-]*\r?$/gm, ''), length) || oneLine(text, length);
}

const TITLE_LENGTH = 90;
const EDIT_WEIGHT = 4;
/** An earlier request is the better title while it led to this share of the most work, and titles change less. */
const NEARLY_MOST = 2 / 3;

const isEdit = ({ card }: ToolCall): boolean => card.kind === 'edit' || card.kind === 'write';

function weightOf(call: ToolCall): number {
  const own = call.status !== 'ok' ? 0 : isEdit(call) ? EDIT_WEIGHT : 1;
  return call.nested?.reduce((weight, nested) => weight + weightOf(nested), own) ?? own;
}

/** The calls that worked, of which edits weigh more, and one for an answer. */
function workIn(turn: Turn): number {
  let work = turn.end === 'completed' && answerOf(turn) ? 1 : 0;
  for (const step of stepsOf(turn)) for (const call of callsOf(step)) work += weightOf(call);
  return work;
}

/** Whether a prompt that says something of its own is still about the work of the turn before. */
function repliesTo(before: Turn, request: string, link: Link | undefined): boolean {
  if (link === 'return' || (!link && setsTask(request))) return false;
  if (before.end === 'interrupted') return placedCalls(before).at(-1)?.call.status === 'denied';
  if (link === 'sequel') return true;
  const wasAsked = /[?？]\W*$/.test(answerOf(before)?.blocks.at(-1)?.text.slice(-20) ?? '');
  // "Yes, and…" after delivered work takes up an offer of more.
  return wasAsked && !(link === 'addition' && placedCalls(before).some(({ call }) => isEdit(call)));
}

/** "ls", "1" or a greeting tell nothing of a session. A command such as `/init` does. */
const isTelling = (request: string): boolean =>
  /^\/\w|\S\s+\S|[^\0-\u024f]{3}|\S{12}/.test(withoutFiller(request)) &&
  !/^(?:hey|hi|hello)\W*\w*\W*$/i.test(request);

/** The turn whose request led to the most work, with the replies and corrections that followed it. */
export const mainRequestOf = memoised(findMainRequest);

function findMainRequest(turns: Turn[]): Turn | undefined {
  const own = turns.filter(({ inherited, abandoned }) => !inherited && !abandoned);
  const requests: { turn: Turn; work: number }[] = [];
  let fallback: Turn | undefined;
  for (const [index, turn] of own.entries()) {
    const request = requestOf(turn);
    const text = requestLine(request?.text ?? '', TITLE_LENGTH);
    const [last, before, work] = [requests.at(-1), own[index - 1], workIn(turn)];
    const link = linkOf(text);
    const isBare = link === 'assent' || link === 'continue';
    const isReply = isBare || (before && repliesTo(before, text, link));
    const tells = !isBare && isTelling(text) && (request?.type === 'prompt' || stepsOf(turn).length > 0);
    if (text) fallback ??= turn;
    if (last && isReply) last.work += work;
    else if (tells) requests.push({ turn, work });
  }
  const most = requests.reduce((max, { work }) => Math.max(max, work), 0);
  return requests.find(({ work }) => work >= most * NEARLY_MOST)?.turn ?? fallback;
}

export function titleOf({ title, turns, agentName }: Session): string {
  const logged = oneLine(title ?? '', TITLE_LENGTH * 2);
  if (logged) return logged;
  const turn = mainRequestOf(turns) ?? turns.find((each) => requestOf(each)?.text.trim());
  const request = requestLine((turn && requestOf(turn)?.text) ?? '', TITLE_LENGTH * 2);
  return oneLine(withoutFiller(request), TITLE_LENGTH) || `${agentName} session`;
}
