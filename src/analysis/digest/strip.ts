// A session's calls from first to last, in a few cells.
import type { Act } from '../journal/acts.ts';
import type { Evidence, Journal } from '../../model/journal.ts';

export const STRIP_CELLS = 28;
export const MARKS = { edit: 1, failure: 2, commit: 4 } as const;

const keyOf = ({ session, anchor }: Evidence): string => `${session}#${anchor}`;

/** A digit for each cell: the sum of the marks of its calls. A short session has a cell for each call. */
export function stripOf(acts: Act[], failures: Set<Act>, { turns }: Journal): string {
  const commits = new Set(turns.flatMap((turn) => turn.commits.map(({ evidence }) => keyOf(evidence))));
  const cells = new Uint8Array(Math.min(acts.length, STRIP_CELLS));
  for (const [index, act] of acts.entries()) {
    cells[Math.floor((index * cells.length) / acts.length)]! |=
      (act.edits.length > 0 ? MARKS.edit : 0) |
      (failures.has(act) ? MARKS.failure : 0) |
      (commits.size > 0 && commits.has(keyOf(act.evidence)) ? MARKS.commit : 0);
  }
  return cells.join('');
}
