// What a result adds to its call, in the forms that several agents share.
import type { CardOf } from '../../model/card.ts';
import type { ToolCall } from '../../model/step.ts';
import { unifiedHunks } from './diffs.ts';
import { asString, nonEmpty } from './json.ts';

type Hits = CardOf<'search'>['hits'];

/** `reason` is what the person said, if anything. */
export function deny(call: ToolCall, reason?: string): void {
  call.status = 'denied';
  call.approval = { outcome: 'denied', reason: reason?.trim() || undefined };
}

/** Takes a closing remark off the output. `remark` ends in `$`, and is looked for in the last few lines only. */
export function takeRemark(call: Pick<ToolCall, 'output'>, remark: RegExp): RegExpExecArray | null {
  const found = remark.exec(call.output.slice(-1000));
  if (found) call.output = call.output.slice(0, call.output.length - found[0].length);
  return found;
}

/** Prefers the unified diff that a tool logged for one file to what the arguments asked for. */
export function applyDiff({ card }: ToolCall, diff: unknown): void {
  const hunks = nonEmpty(unifiedHunks(asString(diff) ?? ''));
  if (card.kind === 'write' && card.overwrote) card.hunks = hunks;
  if (card.kind === 'edit' && card.changes.length === 1 && hunks) card.changes[0]!.hunks = hunks;
}

export const linesIn = (output: string): string[] => output.split(/\r?\n/).filter(Boolean);

export const pathHits = (lines: string[]): Hits => lines.map((path) => ({ path }));

/** From lines of `path:line:text`. Undefined unless every line is one, so that nothing is lost. */
export function lineHits(lines: string[]): Hits {
  const matches = lines.map((line) => /^(.{1,1000}?):(\d{1,9}):(.*)$/s.exec(line));
  return matches.every((match) => match !== null)
    ? matches.map(([, path, line, text]) => ({ path: path!, line: Number(line), text }))
    : undefined;
}

/** The same from matches under headings. `heading` captures a path, and `match` a line number and its text. */
export function groupedHits(lines: string[], heading: RegExp, match: RegExp): Hits {
  const hits: Hits = [];
  let path: string | undefined;
  for (const line of lines) {
    const [, number, text] = match.exec(line) ?? [];
    if (number && path) hits.push({ path, line: Number(number), text });
    else if (!(path = heading.exec(line)?.[1])) return undefined;
  }
  return hits;
}
