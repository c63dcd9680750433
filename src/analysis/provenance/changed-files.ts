// The lines of a diff that are worth asking about: new ones, not those that only moved or were reformatted.
import { isDistinctive } from './code-text.ts';
import { runFinder } from './runs.ts';
import type { CodeFile } from './subject.ts';
import { type Sign, sideOf, type SignedLine, signedLines } from './writings.ts';

export interface FileDiff {
  /** Absent for a new file. */
  from?: string;
  /** Absent for a deleted one. */
  to?: string;
  /** The whole file, each line starting with a space, + or -. */
  lines: string[];
}

const signed = (lines: SignedLine[], side: Sign): SignedLine[] =>
  lines.filter(({ sign, key }) => sign === side && key);

/** Added lines that the same change removed somewhere. */
function carriedOver(files: SignedLine[][]): Set<SignedLine> {
  const [added, removed] = [
    files.flatMap((lines) => signed(lines, '+')),
    files.flatMap((lines) => signed(lines, '-')),
  ];
  const runs = runFinder(added.map(({ key }) => key))(removed.map(({ key }) => key));
  return new Set(
    runs.flatMap((run) => {
      const lines = run.flatMap(({ code }) => added.slice(...code));
      return isDistinctive(lines.map(({ text }) => text).join('\n')) ? lines : [];
    }),
  );
}

export function changedFiles(diffs: FileDiff[], committedAt: number): CodeFile[] {
  const files = diffs.map(({ lines }) => signedLines(lines));
  const old = carriedOver(files);
  return diffs.map(({ from, to }, index) => {
    const all = files[index] ?? [];
    const hasNew = signed(all, '+').some((line) => !old.has(line));
    const side = hasNew || !from ? '+' : '-';
    const lines = sideOf(all, side).map((line, at) => {
      const asked = line.sign === side && !old.has(line);
      return { number: at + 1, text: line.text, key: line.key, asked, committedAt: asked ? committedAt : 0 };
    });
    const vacated = from === to ? undefined : from;
    return {
      path: to ?? from ?? '',
      formerPaths: vacated ? [vacated] : [],
      side,
      lines: lines.filter(({ key }) => key),
      vacated,
    };
  });
}
