// Edits of one file, composed into a single diff for as long as each fits what the earlier ones left.
import type { FileChange, Hunk } from '../../model/card.ts';
import { byNumber, byText, type Overlap, undoesElsewhere } from './place.ts';
import {
  applyHunk,
  cancel,
  type DiffLine,
  growthOf,
  linesOf,
  type Stretch,
  textAfter,
  textBefore,
} from './stretch.ts';

export interface NetDiff {
  stretches: Stretch[];
  /** Its one stretch is the whole file. */
  isWhole: boolean;
}

export interface FileEdit extends Pick<FileChange, 'action' | 'hunks'> {
  /** All of the file afterwards, as added lines, where the log has that. */
  content?: Hunk[];
}

const context = (texts: string[]): DiffLine[] => texts.map((text) => ({ sign: ' ', text }));

/** One stretch of those that the hunk overlaps and the lines that it shows between them, with the hunk applied. */
function join(overlaps: Overlap[], hunk: DiffLine[], start: number | undefined): Stretch {
  const old = textBefore(hunk);
  const skipped = Math.max(0, -(overlaps[0]?.offset ?? 0));
  let [lines, at]: [DiffLine[], number] = [[], 0];
  for (const { stretch, offset, length } of overlaps) {
    lines = lines.concat(context(old.slice(at, Math.max(at, offset))), stretch.lines);
    at = offset + length;
  }
  return {
    start: start && start - skipped,
    lines: applyHunk(lines.concat(context(old.slice(at))), hunk, skipped),
  };
}

function withHunk(
  { stretches, isWhole }: NetDiff,
  hunk: DiffLine[],
  newStart: number | undefined,
): NetDiff | undefined {
  const isNumbered = stretches.every(({ start }) => start !== undefined);
  const start = isNumbered && newStart !== undefined ? Math.max(1, newStart) : undefined;
  const overlaps = start ? byNumber(stretches, hunk, start) : byText(stretches, hunk, isWhole);
  if (!overlaps) return undefined;
  const others = stretches.filter((each) => !overlaps.some(({ stretch }) => stretch === each));
  if (overlaps.length === 0 && (isWhole || (!start && undoesElsewhere(others, hunk)))) return undefined;
  const joined = join(overlaps, hunk, start);
  if (isWhole) {
    const [{ offset, length }] = overlaps as [Overlap];
    return textBefore(hunk).length <= offset + length
      ? { isWhole, stretches: [{ ...joined, start: 1 }] }
      : undefined;
  }
  if (!start) {
    const unnumbered = others.map(({ lines }): Stretch => ({ lines }));
    const place = overlaps[0] ? stretches.indexOf(overlaps[0].stretch) : others.length;
    return { isWhole, stretches: unnumbered.toSpliced(place, 0, joined) };
  }
  const moved = others.map((each) =>
    each.start! > start ? { ...each, start: each.start! + growthOf(hunk) } : each,
  );
  return { isWhole, stretches: [...moved, joined].sort((a, b) => a.start! - b.start!) };
}

const allLines = (hunks: Hunk[], by: number): DiffLine[] => hunks.flatMap(({ text }) => linesOf(text, by));

/** The first edit of a diff. Its hunks are apart by the log's own word. */
export function startDiff({ action, hunks, content }: FileEdit, by: number): NetDiff {
  const lines = allLines(hunks, by);
  const isWhole = (action === 'add' || content !== undefined) && lines.every(({ sign }) => sign === '+');
  if (isWhole) return { isWhole, stretches: [{ start: 1, lines }] };
  return {
    isWhole,
    stretches: hunks.map(({ text, newStart, oldStart }) => ({
      start: newStart ?? oldStart,
      lines: linesOf(text, by),
    })),
  };
}

/** The diff with one more edit, or undefined if the log does not show how the two fit together. */
export function compose(
  diff: NetDiff,
  { action, hunks, content }: FileEdit,
  by: number,
): NetDiff | undefined {
  const replacement = action === 'delete' ? [] : action === 'add' ? hunks : content;
  if (replacement && diff.isWhole) {
    const { lines } = diff.stretches[0]!;
    const gone = textAfter(lines).map((text): DiffLine => ({ sign: '-', text, by }));
    const hunk = cancel([...gone, ...allLines(replacement, by)]);
    return { isWhole: true, stretches: [{ start: 1, lines: applyHunk(lines, hunk, 0) }] };
  }
  if (replacement && (action !== 'update' || startDiff({ action, hunks, content }, by).isWhole))
    return undefined;
  return hunks.reduce<NetDiff | undefined>(
    (net, { text, newStart }) => net && withHunk(net, linesOf(text, by), newStart),
    diff,
  );
}
