// A log shows a file only in pieces. A stretch is one such piece, with all that was done to it so far.
import { diffArrays } from 'diff';

export interface DiffLine {
  sign: ' ' | '+' | '-';
  text: string;
  /** The index of the edit that added or removed it. */
  by?: number;
}

export interface Stretch {
  /** The number of its first line in the file as it is now, where the log has numbers. */
  start?: number;
  lines: DiffLine[];
}

export const linesOf = (text: string, by: number): DiffLine[] =>
  text.split(/\r?\n/).map((line) => {
    const sign = line[0] === '+' || line[0] === '-' ? line[0] : ' ';
    return { sign, text: line.slice(1).replace(/\r$/, ''), by: sign === ' ' ? undefined : by };
  });

export const textBefore = (lines: DiffLine[]): string[] =>
  lines.flatMap(({ sign, text }) => (sign === '+' ? [] : text));
export const textAfter = (lines: DiffLine[]): string[] =>
  lines.flatMap(({ sign, text }) => (sign === '-' ? [] : text));
export const growthOf = (lines: DiffLine[]): number =>
  lines.reduce((sum, { sign }) => sum + Number(sign === '+') - Number(sign === '-'), 0);

/** Texts that differ by more are shown as removed and added whole, which keeps the time bounded. */
const MOST_DIFFERENCES = 2000;

/** Turns lines that were removed and then added again into context. */
export function cancel(lines: DiffLine[]): DiffLine[] {
  const [removed, added] = [
    lines.filter(({ sign }) => sign === '-'),
    lines.filter(({ sign }) => sign === '+'),
  ];
  const comparator = (a: DiffLine, b: DiffLine): boolean => a.text === b.text;
  return (
    diffArrays(removed, added, { comparator, maxEditLength: MOST_DIFFERENCES })?.flatMap((part) =>
      part.added || part.removed ? part.value : part.value.map(({ text }): DiffLine => ({ sign: ' ', text })),
    ) ?? [...removed, ...added]
  );
}

/** `hunk` applies after the first `skipped` lines that are still there. */
export function applyHunk(lines: DiffLine[], hunk: DiffLine[], skipped: number): DiffLine[] {
  const result: DiffLine[] = [];
  let at = 0;
  const next = (): DiffLine => {
    while (lines[at]!.sign === '-') result.push(lines[at++]!);
    return lines[at++]!;
  };
  for (let count = 0; count < skipped; count++) result.push(next());
  for (const line of hunk) {
    const old = line.sign === '+' ? undefined : next();
    if (line.sign === ' ') result.push(old!);
    else if (old?.sign !== '+') result.push(line);
  }
  return result.concat(lines.slice(at));
}
