import type { Range } from './match.ts';

export interface Snippet {
  /** One line of plain text. */
  snippet: string;
  /** What matched in it, in order and without overlaps. */
  marks: Range[];
}

const LENGTH = 200;
/** Short, so that the match shows within two lines on a phone. */
const LEAD = 36;
/** What those two lines hold. A text that ends sooner gets a longer lead. */
const PHONE_LENGTH = 76;

export function mergeRanges(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** The start of the match that has the most terms close after it. */
function bestStart(rangesByTerm: Range[][]): number {
  const starts = rangesByTerm.flat().map(([start]) => start);
  const termsAfter = (from: number): number =>
    rangesByTerm.filter((ranges) => ranges.some(([start]) => start >= from && start < from + LENGTH / 2))
      .length;
  return (
    starts
      .map((start) => ({ start, terms: termsAfter(start) }))
      .sort((a, b) => b.terms - a.terms || a.start - b.start)[0]?.start ?? 0
  );
}

/** The lines of a drawn tree or table mean nothing once it is on one line. */
const flatten = (text: string): string =>
  text.replace(/[\s\p{Cc}\u2500-\u257f]+/gu, ' ').replace(/\p{Cs}/gu, '');

/** Markdown's marks for code, bold text and headings only clutter a line of prose. */
export function snippetOf(
  text: string,
  rangesByTerm: Range[][],
  isMarkdown: boolean = false,
  focus: number = bestStart(rangesByTerm),
): Snippet {
  const context = (start: number, end: number): string =>
    flatten(isMarkdown ? text.slice(start, end).replace(/`+|\*\*|^#+ /gm, '') : text.slice(start, end));
  const earliest = Math.max(0, Math.min(focus - LEAD, text.length - PHONE_LENGTH));
  const lead = text.slice(earliest, focus);
  const wordStart = earliest === 0 ? 0 : lead.search(/\s/) + 1 || lead.search(/[/\\]/) + 1;
  const from = earliest + (lead.lastIndexOf('\n') + 1 || wordStart);
  const to = Math.min(text.length, from + LENGTH);

  let snippet = from > 0 && text[from - 1] !== '\n' ? '…' : '';
  const marks: Range[] = [];
  let at = from;
  for (const [start, end] of mergeRanges(rangesByTerm.flat())) {
    if (start < from || start >= to) continue;
    snippet = (snippet + context(at, start)).trimStart();
    at = Math.min(end, start + LENGTH);
    const marked = flatten(text.slice(start, at));
    marks.push([snippet.length, snippet.length + marked.length]);
    snippet += marked;
  }
  const rest = context(at, to).trimEnd();
  return { snippet: snippet + rest + (Math.max(at, to) < text.length ? '…' : ''), marks };
}

/** A file is shown by all of its path in the project, which starts at `pathStart`, unless a match starts earlier. */
export function pathSnippet(fullPath: string, pathStart: number, ranges: Range[]): Snippet {
  const cut = ranges.every(([start]) => start >= pathStart) ? pathStart : 0;
  return {
    snippet: fullPath.slice(cut),
    marks: mergeRanges(ranges).map(([start, end]) => [start - cut, end - cut]),
  };
}

/** The text in pieces, of which every second one is marked. */
export function splitAtMarks(text: string, marks: Range[]): string[] {
  const cuts = [0, ...marks.flat()];
  return cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
}
