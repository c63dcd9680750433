// File changes, from the forms in which logs record them.
import { diffArrays } from 'diff';
import type { FileChange, Hunk } from '../../model/card.ts';

const CONTEXT = 3;
// A bound in edits, not in time, so that the result is the same on every machine.
const MAX_EDITS = 600;

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

const marked = (sign: string, lines: string[]): string[] => lines.map((line) => sign + line);

/** Every line of both texts, marked with a space, + or -. */
function diffLines(before: string[], after: string[]): string[] {
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shared - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const old = new Set(removed);
  const parts =
    added.some((line) => old.has(line)) && diffArrays(removed, added, { maxEditLength: MAX_EDITS });
  const middle = parts
    ? parts.flatMap((part) => marked(part.added ? '+' : part.removed ? '-' : ' ', part.value))
    : marked('-', removed).concat(marked('+', added));
  return marked(' ', before.slice(0, head)).concat(middle, marked(' ', before.slice(before.length - tail)));
}

/**
 * The hunks between two texts. Give `firstLine` (1 for whole files) where it is known, to number them and
 * keep three lines of context; without it the texts are an excerpt, and make one hunk with all their lines.
 */
export function diffHunks(oldText: string, newText: string, firstLine?: number): Hunk[] {
  const lines = diffLines(linesOf(oldText), linesOf(newText));
  const isChange = (line: string): boolean => line[0] !== ' ';
  if (firstLine === undefined) return lines.some(isChange) ? [{ text: lines.join('\n') }] : [];
  const spans: { start: number; end: number; oldStart: number; newStart: number }[] = [];
  let [oldLine, newLine] = [firstLine, firstLine];
  lines.forEach((line, index) => {
    if (isChange(line)) {
      const [span, lead, end] = [spans.at(-1), Math.min(index, CONTEXT), index + 1 + CONTEXT];
      if (span && index - lead <= span.end) span.end = end;
      else spans.push({ start: index - lead, end, oldStart: oldLine - lead, newStart: newLine - lead });
    }
    if (line[0] !== '+') oldLine++;
    if (line[0] !== '-') newLine++;
  });
  return spans.map(({ start, end, ...starts }) => ({ ...starts, text: lines.slice(start, end).join('\n') }));
}

/** The hunks of one file's unified diff. */
export function unifiedHunks(diff: string): Hunk[] {
  const hunks: { oldStart: number; newStart: number; lines: string[] }[] = [];
  for (const line of diff.split('\n')) {
    const header = /^@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})/.exec(line);
    if (header) hunks.push({ oldStart: Number(header[1]), newStart: Number(header[2]), lines: [] });
    else if (/^[ +-]/.test(line)) hunks.at(-1)?.lines.push(line);
  }
  return hunks.map(({ lines, ...starts }) => ({ ...starts, text: lines.join('\n') }));
}

const ACTIONS = { Add: 'add', Update: 'update', Delete: 'delete' } as const;

/** The changes that a `*** Begin Patch` text asks for. Empty if it names no file. */
export function parsePatch(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  let hunk: Hunk | undefined;
  for (const line of linesOf(patch)) {
    const change = changes.at(-1);
    const [, verb, path] = /^\*\*\* (Add|Update|Delete) File: (.+)/s.exec(line) ?? [];
    if (path) changes.push({ path: path.trim(), action: ACTIONS[verb as keyof typeof ACTIONS], hunks: [] });
    else if (change && line.startsWith('*** Move to: ')) change.movedTo = line.slice(13).trim();
    else if (change && line.startsWith('*** End Patch')) break;

    if (line.startsWith('*** ') || line.startsWith('@@')) hunk = undefined;
    else if (hunk) hunk.text += `\n${/^[ +-]/.test(line) ? '' : ' '}${line}`;
    else if (change && /^[ +-]/.test(line)) {
      hunk = change.action === 'add' ? { newStart: 1, text: line } : { text: line };
      change.hunks.push(hunk);
    }
  }
  return changes;
}
