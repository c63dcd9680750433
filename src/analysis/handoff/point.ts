// The pieces of a hand-off. Each can be told at any length, so that the whole fits a budget.
import { oneLine } from '../../model/conversation.ts';
import type { Evidence } from '../../model/journal.ts';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';
import { code, fence, type Inline, item, list, type MarkdownBlock, paragraph } from '../export/compose.ts';
import { address } from '../export/formats/journal.ts';

/** Shortens log text to the room that a line has. */
export type Clip = (text: string) => string;

const COMMAND_LENGTH = 200;

/** A command or its output. More room does not lengthen it: its address leads to the rest. */
export const snippet = (text: string, clip: Clip): Inline => code(clip(oneLine(text, COMMAND_LENGTH)));

export interface Point {
  line(clip: Clip): Inline;
  evidence: Evidence;
  /** Kept before the others. Among equals, later points are kept first. */
  weight?: number;
}

/** `detail` runs from 0, for the least that can be said, up without a limit. */
export type HandoffPart = (detail: number) => MarkdownBlock;

const LINE = { least: 80, perDetail: 12 };
const PASSAGE = { least: 120, perDetail: 120 };

/** The points that matter most, in their own order. `share` of them is added with each step of detail. */
export function points(all: Point[], share: number): HandoffPart {
  const ranked = all.toReversed().sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  return (detail) => {
    const kept = new Set(ranked.slice(0, Math.ceil(detail * share)));
    const clip: Clip = (text) => oneLine(text, LINE.least + detail * LINE.perDetail);
    const left = all.length - kept.size;
    return list([
      ...all.flatMap((point) =>
        kept.has(point) ? item([point.line(clip), ` (${address(point.evidence)})`]) : [],
      ),
      ...(left > 0 ? [item(`[${left} left out]`)] : []),
    ]);
  };
}

/** Messages put their point first or last, so a long one loses its middle. */
function abridge(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length * 0.75).replace(/\s+\S{0,30}$/, '');
  const end = text.slice(-length * 0.25).replace(/^\S{0,30}\s+/, '');
  return `${start}\n[… ${text.length - start.length - end.length} characters left out …]\n${end}`.toWellFormed();
}

/** A message word for word, under a line that says whose it is. */
export function passage(label: string, text: string, evidence: Evidence): HandoffPart {
  const plain = withoutTerminalCodes(text).trim();
  return (detail) => [
    paragraph(`${label} (${address(evidence)}):`),
    fence(abridge(plain, PASSAGE.least + detail * PASSAGE.perDetail)),
  ];
}
