// Finds one term in one passage.
import { fieldBit, fieldsOf, type Passage } from './format.ts';
import type { Term } from './terms.ts';
import { isPartEdge, isWordEdge } from './words.ts';

export type Range = [start: number, end: number];

export interface Match {
  ranges: Range[];
  /** Not only as the start of a longer word or, for `cmd:`, among a command's arguments. */
  exact: boolean;
}

const COMMAND_START = /(?<=(?:^|[\n;&|(]) *)/y;

function startsCommand(text: string, at: number): boolean {
  COMMAND_START.lastIndex = at;
  return COMMAND_START.test(text);
}

/** `text` is the passage's, folded. */
export function matchTerm(term: Term, passage: Passage, text: string): Match | undefined {
  const { pattern, within, open } = term;
  if ((fieldsOf(passage) & within) !== within) return undefined;
  const isEdge = term.mayBePart ? isPartEdge : isWordEdge;
  // Otherwise the name of the project's folder would match every file in it.
  const pathStart = passage.path ? text.length - passage.path.length : 0;
  const match: Match = { ranges: [], exact: false };
  pattern.lastIndex = 0;
  for (let found; (found = pattern.exec(text));) {
    const [start, end] = [found.index, pattern.lastIndex];
    const whole = isEdge(text, end);
    if (!isEdge(text, start) || !(whole || open) || end <= pathStart) {
      pattern.lastIndex = start + 1;
      continue;
    }
    match.exact ||= whole && (within !== fieldBit('cmd') || startsCommand(text, start));
    match.ranges.push([start, end]);
  }
  return match.ranges.length > 0 ? match : undefined;
}
