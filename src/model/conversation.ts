// What a turn asked and what it answered.
import { MASK_START } from './mask.ts';
import type { Session } from './session.ts';
import type { Step, TextBlock } from './step.ts';
import type { EntryOf, Prompt, Turn } from './turn.ts';
import { stepsOf } from './walk.ts';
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

/** Redacted text as one line of at most about `length` characters, cut at a word where there is one. */
export function oneLine(text: string, length: number): string {
  const line = withoutTerminalCodes(text.trimStart().slice(0, length * 8))
    .replace(/[\s\0-\x1f\x7f-\x9f]+/g, ' ')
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

export function titleOf(session: Session): string {
  const turns = [...session.turns.filter((turn) => !turn.inherited), ...session.turns];
  const requests = turns.flatMap((turn) => requestOf(turn) ?? []).filter((request) => request.text.trim());
  const request = requests.find(({ type }) => type === 'prompt') ?? requests[0];
  return (
    oneLine(session.title ?? '', TITLE_LENGTH * 2) ||
    requestLine(request?.text ?? '', TITLE_LENGTH) ||
    `${session.agentName} session`
  );
}
