// A session's calls from first to last, in a few cells.
import type { Act } from '../journal/acts.ts';
import { wentWrong } from '../journal/verdict.ts';
import { MARKS, STRIP_CELLS } from './rows.ts';

/** A digit for each cell: the sum of the marks of its calls. A short session has a cell for each call. */
export function stripOf(acts: Act[]): string {
  const cells = new Uint8Array(Math.min(acts.length, STRIP_CELLS));
  for (const [index, act] of acts.entries()) {
    cells[Math.floor((index * cells.length) / acts.length)]! |=
      (act.edits.some(({ scratch }) => !scratch) ? MARKS.edit : 0) |
      (wentWrong(act.call) ? MARKS.failure : 0) |
      (act.commits.length > 0 ? MARKS.commit : 0);
  }
  return cells.join('');
}
