// Hosts refuse large files, and no string holds more than 512 MB. So a large session lies in parts.
import { hash } from 'node:crypto';
import type { Block, Step } from '../../model/step.ts';
import type { Entry, Turn } from '../../model/turn.ts';

/** Leaves room below 25 MiB for the header, and for git to turn line ends into CRLF. */
export const MOST_BYTES = 24 * 1024 * 1024;

const LF = 0x0a;

/** Named by its content, so that a session's file never lists a part that is half replaced. */
export interface Part {
  name: string;
  bytes: Uint8Array;
}

export function linesOf(turn: Turn): Buffer[] {
  const items = turn.entries.flatMap((entry): object[] =>
    entry.type === 'step' ? [{ ...entry, blocks: [] }, ...entry.blocks] : [entry],
  );
  return [{ ...turn, entries: [] }, ...items].map((item) => Buffer.from(`${JSON.stringify(item)}\n`));
}

/** Cuts between lines, except in a line that is longer than a part. */
export function cutIntoParts(lines: Buffer[]): Part[] {
  const parts: Part[] = [];
  for (let rest = Buffer.concat(lines); rest.length > 0;) {
    const end = rest.subarray(0, MOST_BYTES).lastIndexOf(LF) + 1 || MOST_BYTES;
    const bytes = rest.subarray(0, end);
    parts.push({ name: `${hash('sha256', bytes).slice(0, 16)}.jsonl`, bytes });
    rest = rest.subarray(end);
  }
  return parts;
}

const BLOCK_TYPES = new Set<string>(['reasoning', 'text', 'image', 'call'] satisfies Block['type'][]);

function* textLines(parts: Iterable<Buffer>): Generator<string> {
  let begun: Buffer[] = [];
  for (const part of parts) {
    let start = 0;
    for (let end; (end = part.indexOf(LF, start)) >= 0; start = end + 1) {
      yield Buffer.concat([...begun, part.subarray(start, end)]).toString();
      begun = [];
    }
    begun.push(part.subarray(start));
  }
  yield Buffer.concat(begun).toString();
}

/** Throws if the parts are not what `linesOf` wrote. */
export function turnsIn(parts: Iterable<Buffer>): Turn[] {
  const turns: Turn[] = [];
  for (const line of textLines(parts)) {
    if (line.trim() === '') continue;
    const item = JSON.parse(line) as Turn | Entry | Block;
    if (!('type' in item)) turns.push(item);
    else if (BLOCK_TYPES.has(item.type)) (turns.at(-1)!.entries.at(-1) as Step).blocks.push(item as Block);
    else turns.at(-1)!.entries.push(item as Entry);
  }
  return turns;
}
