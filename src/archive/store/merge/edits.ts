// What was changed by hand in a stored file outlasts every merge: it may be a name that must not return.
import type { RedactedSession } from '../../../model/session.ts';
import { HEADER } from '../seals.ts';
import { mergeCopies } from './merge.ts';
import { inOrder } from './numbering.ts';
import { stretchesOf } from './stretches.ts';

export interface Copy {
  session: RedactedSession;
  /** The numbers of the turns that were changed or deleted by hand, and `HEADER`. */
  edited: number[];
}

function withEditsOf({ session: own, edited }: Copy, merged: Copy): Copy {
  const numbers = new Set(edited);
  if (numbers.size === 0) return merged;
  const present = new Set(own.turns.map(({ number }) => number));
  const deleted = edited.filter((number) => number !== HEADER && !present.has(number));
  const turns = stretchesOf(own.turns, merged.session.turns).flatMap(({ stored, incoming }) => {
    if (stored.length === 0) return incoming.filter(({ number }) => !deleted.includes(number));
    return stored.some(({ number }) => numbers.has(number)) ? stored : incoming;
  });
  return {
    session: { ...(numbers.has(HEADER) ? own : merged.session), turns: inOrder(turns) },
    edited: [...new Set([...merged.edited, ...edited])],
  };
}

export function mergeKeepingEdits(stored: Copy, incoming: Copy): Copy {
  const merged = { session: mergeCopies(stored.session, incoming.session), edited: [] };
  return withEditsOf(stored, withEditsOf(incoming, merged));
}
