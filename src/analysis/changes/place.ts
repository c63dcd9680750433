// Where a hunk lies among the stretches that are known. Only equal text counts as proof.
import { type DiffLine, type Stretch, textAfter, textBefore } from './stretch.ts';

export interface Overlap {
  stretch: Stretch;
  /** Of the stretch's first line, from the hunk's. */
  offset: number;
  length: number;
}

/** Fewer visible characters, as in `return null; }`, may well be the same in two places. */
const TELLING = 20;

const isTelling = (lines: string[]): boolean => lines.join('').replace(/\s/g, '').length >= TELLING;

/** The lines that both hold, or undefined if any differs. */
function sharedLines(old: string[], known: string[], offset: number): string[] | undefined {
  const [from, to] = [Math.max(0, offset), Math.min(old.length, offset + known.length)];
  for (let at = from; at < to; at++) if (old[at] !== known[at - offset]) return undefined;
  return old.slice(from, to);
}

/** Undefined where the numbers put different text on one line. */
export function byNumber(stretches: Stretch[], hunk: DiffLine[], start: number): Overlap[] | undefined {
  const old = textBefore(hunk);
  const overlaps: Overlap[] = [];
  for (const stretch of stretches) {
    const [known, offset] = [textAfter(stretch.lines), stretch.start! - start];
    if (offset > old.length || offset + known.length < 0) continue;
    if (!sharedLines(old, known, offset)) return undefined;
    overlaps.push({ stretch, offset, length: known.length });
  }
  return overlaps;
}

/** Undefined where the hunk fits in more than one way. In a file that `isWhole`, it must fit inside. */
export function byText(stretches: Stretch[], hunk: DiffLine[], isWhole: boolean): Overlap[] | undefined {
  const old = textBefore(hunk);
  const overlaps: Overlap[] = [];
  for (const stretch of stretches) {
    const known = textAfter(stretch.lines);
    for (let offset = 1 - known.length; offset < old.length; offset++) {
      const shared = sharedLines(old, known, offset);
      // An edit that names no line had to find its text just once in the file.
      if (shared?.length && (shared.length === old.length || (!isWhole && isTelling(shared))))
        overlaps.push({ stretch, offset, length: known.length });
    }
  }
  overlaps.sort((a, b) => a.offset - b.offset);
  const collides = ({ offset, length, stretch }: Overlap, index: number): boolean =>
    overlaps.slice(index + 1).some((later) => later.stretch === stretch || later.offset < offset + length);
  return overlaps.some(collides) ? undefined : overlaps;
}

/** Whether a hunk that seems to lie elsewhere removes text that an earlier edit wrote. */
export function undoesElsewhere(others: Stretch[], hunk: DiffLine[]): boolean {
  const removed = hunk
    .filter(({ sign, text }) => sign === '-' && isTelling([text]))
    .map(({ text }) => text.trim());
  return others.some(({ lines }) =>
    lines.some(({ sign, text }) => sign === '+' && removed.some((each) => text.includes(each))),
  );
}
