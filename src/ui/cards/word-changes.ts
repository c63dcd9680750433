// Which words differ between a removed line and the added line that took its place.
import { diffArrays } from 'diff';
import { printable, textHtml } from '../markdown/text.ts';
import { MASK_PATTERN } from '../../model/mask.ts';

const WORD = new RegExp(`${MASK_PATTERN.source}|\\w+|\\s+|[^]`, 'gu');
const MAX_LINE = 400;
const MAX_CHANGED_WORDS = 16;
const LEAST_KEPT = 0.4;
/** How many added lines are tried as a removed line's successor. */
const CANDIDATES = 4;
const LEAST_LIKENESS = 4;

/** The two lines as HTML. Undefined when they have too little in common for marks to help. */
function wordChanges(removed: string, added: string): [removed: string, added: string] | undefined {
  if (removed.length > MAX_LINE || added.length > MAX_LINE) return undefined;
  const wordsOf = (line: string): string[] => printable(line).match(WORD) ?? [];
  const changes = diffArrays(wordsOf(removed), wordsOf(added), { maxEditLength: MAX_CHANGED_WORDS });
  if (!changes) return undefined;
  let [before, after, kept] = ['', '', 0];
  for (const change of changes) {
    const text = change.value.join('');
    const html = textHtml(text);
    if (change.removed) before += `<del>${html}</del>`;
    else if (change.added) after += `<ins>${html}</ins>`;
    else {
      before += html;
      after += html;
      kept += text.trim().length;
    }
  }
  if (kept < LEAST_KEPT * Math.min(removed.trim().length, added.trim().length) || kept === 0)
    return undefined;
  return [before.replaceAll('</del> <del>', ' '), after.replaceAll('</ins> <ins>', ' ')];
}

/** The characters that two lines share at their starts and ends: a quick guess at whether one became the other. */
function likeness(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return start + end;
}

/** Each line of a diff as HTML, without its sign. Removed lines are matched, in order, with the added ones after them. */
export function diffLinesHtml(lines: string[]): string[] {
  const html: (string | undefined)[] = [];
  const bare = (index: number): string => lines[index]!.slice(1).trimStart();
  const indent = (index: number): string =>
    textHtml(lines[index]!.slice(1, lines[index]!.length - bare(index).length));
  let next = 0;
  for (const [index, line] of lines.entries()) {
    if (line[0] !== '-') continue;
    if (lines[index - 1]?.[0] !== '-') for (next = index; lines[next]?.[0] === '-';) next++;
    const isLoneSwap = next === index + 1 && lines[index - 1]?.[0] !== '-' && lines[next + 1]?.[0] !== '+';
    let [best, bestLikeness] = [-1, isLoneSwap ? -1 : LEAST_LIKENESS - 1];
    for (let added = next; added < next + CANDIDATES && lines[added]?.[0] === '+'; added++) {
      const shared = likeness(bare(index), bare(added));
      if (shared > bestLikeness) [best, bestLikeness] = [added, shared];
    }
    const marked = best >= 0 && wordChanges(bare(index), bare(best));
    if (!marked) continue;
    html[index] = indent(index) + marked[0];
    html[best] = indent(best) + marked[1];
    next = best + 1;
  }
  return lines.map((line, index) => html[index] ?? textHtml(line.slice(1)));
}
