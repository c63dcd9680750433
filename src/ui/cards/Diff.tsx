import type { JSX } from 'preact';
import { languageOfFile } from '../highlight/languages.ts';

import type { Hunk } from '../../model/card.ts';
import type { TranscriptView } from '../transcript/view.ts';
import { Excerpt, type Shape } from './Excerpt.tsx';
import { diffLinesHtml } from './word-changes.ts';

const CHANGE: Shape = { head: 40, tail: 0, folded: 6000 };
const NEW_FILE: Shape = { head: 20, tail: 0, folded: 3000 };

/** Stands between two hunks, where a real line starts with a space, + or -. */
const BREAK = '@';
const CLASSES: Record<string, string> = {
  '+': ' class="add"',
  '-': ' class="del"',
  [BREAK]: ' class="break"',
};

/** A removed line has its old number, any other its new one. */
function numberLines(hunks: Hunk[]): { lines: string[]; numbers: number[] } {
  const lines: string[] = [];
  const numbers: number[] = [];
  for (const { text, oldStart, newStart } of hunks) {
    if (lines.length > 0) numbers[lines.push(BREAK) - 1] = 0;
    let [before, after] = [oldStart ?? newStart ?? 1, newStart ?? oldStart ?? 1];
    for (const line of text.split('\n')) {
      lines.push(line);
      numbers.push(line[0] === '-' ? before : after);
      if (line[0] !== '+') before++;
      if (line[0] !== '-') after++;
    }
  }
  return { lines, numbers };
}

/** A unified diff of one file. */
export function Diff({
  view,
  path,
  hunks,
}: {
  view: TranscriptView;
  path: string;
  hunks: Hunk[];
}): JSX.Element {
  const { lines, numbers } = numberLines(hunks);
  const isNumbered = hunks.every(({ oldStart, newStart }) => (oldStart ?? newStart) !== undefined);
  const toHtml = (some: string[], from: number): string => {
    const items = diffLinesHtml(some).map((content, index) => {
      const number = numbers[from + index]!;
      const jumps = isNumbered && (index === 0 || number !== numbers[from + index - 1]! + 1);
      return `<li${CLASSES[some[index]![0] ?? ''] ?? ''}${jumps ? ` value="${number}"` : ''}>${content}`;
    });
    return `<ol>${items.join('\n')}</ol>`;
  };
  const shape = lines.every((line) => line[0] === '+') ? NEW_FILE : CHANGE;
  return (
    <Excerpt
      view={view}
      kind={isNumbered ? 'diff' : 'diff unnumbered'}
      lines={lines}
      shape={shape}
      language={languageOfFile(path)}
      toHtml={toHtml}
    />
  );
}
