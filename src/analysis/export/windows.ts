// Cuts a document into the stretches that a reviewer reads at a time.
import type { TurnLines } from './formats/turns.ts';

export interface ReadingWindow {
  turns: number[];
  first: number;
  last: number;
}

/** Where a part of a turn may start, best first: at a heading, or after a blank line. */
const SEAMS: ((line: string, before: string) => boolean)[] = [
  (line, before) => before === '' && line.startsWith('###'),
  (_, before) => before === '',
];

function partsOf({ turn, first, last }: TurnLines, lines: string[], mostLines: number): ReadingWindow[] {
  const parts: ReadingWindow[] = [];
  for (let start = first; start <= last;) {
    let next = Math.min(start + mostLines, last + 1);
    if (next <= last) {
      const candidates = Array.from({ length: Math.ceil(mostLines / 2) }, (_, back) => next - back);
      const seams = SEAMS.map((fits) => candidates.find((at) => fits(lines[at - 1]!, lines[at - 2]!)));
      next = seams.find(Boolean) ?? next;
    }
    parts.push({ turns: [turn], first: start, last: next - 1 });
    start = next;
  }
  return parts;
}

/** No window has more turns or lines than `most`. A turn is cut only if it alone has too many lines. */
export function planWindows(
  { text, index }: { text: string; index: TurnLines[] },
  most: { turns: number; lines: number },
): ReadingWindow[] {
  const lines = text.split('\n');
  const windows: ReadingWindow[] = [];
  for (const place of index) {
    const open = windows.at(-1);
    if (open && open.turns.length < most.turns && place.last - open.first < most.lines) {
      open.turns.push(place.turn);
      open.last = place.last;
    } else for (const part of partsOf(place, lines, most.lines)) windows.push(part);
  }
  return windows;
}
