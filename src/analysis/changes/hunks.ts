// A net diff as hunks to show, each with the edits that made it.
import type { Hunk } from '../../model/card.ts';
import type { NetDiff } from './net-diff.ts';
import { cancel, type DiffLine, growthOf, textAfter, textBefore } from './stretch.ts';

export interface NetHunk extends Hunk {
  /** Indexes of edits, rising. */
  by: number[];
}

const CONTEXT = 3;

/** Each run of changed lines, without those that came back. */
function settled(lines: DiffLine[]): DiffLine[] {
  const runs: DiffLine[][] = [];
  for (const [index, line] of lines.entries()) {
    if (line.sign !== ' ' && (lines[index - 1]?.sign ?? ' ') !== ' ') runs.at(-1)!.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => (run.length > 1 ? cancel(run) : run));
}

/** The ranges of lines that are changed, or near one that is. */
function rangesOf(lines: DiffLine[]): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  for (const [index, { sign }] of lines.entries()) {
    if (sign === ' ') continue;
    const [last, from, to] = [ranges.at(-1), Math.max(0, index - CONTEXT), index + CONTEXT + 1];
    if (last && from <= last[1]) last[1] = to;
    else ranges.push([from, to]);
  }
  return ranges;
}

export function hunksOf({ stretches }: NetDiff): NetHunk[] {
  let growth = 0;
  return stretches.flatMap(({ start, lines: unsettled }) => {
    const lines = settled(unsettled);
    const oldStart = start && start - growth;
    growth += growthOf(lines);
    return rangesOf(lines).map(([from, to]) => {
      const [above, shown] = [lines.slice(0, from), lines.slice(from, to)];
      return {
        oldStart: oldStart && oldStart + textBefore(above).length,
        newStart: start && start + textAfter(above).length,
        text: shown.map(({ sign, text }) => sign + text).join('\n'),
        by: [...new Set(shown.flatMap(({ by }) => by ?? []))].sort((a, b) => a - b),
      };
    });
  });
}
