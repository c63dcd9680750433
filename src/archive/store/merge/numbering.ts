// Links hold turn numbers, so a merge changes them only to give the numbers of a fresh import.
import type { Turn } from '../../../model/turn.ts';

/** A turn of the result, with the number of its place in each copy that has the place. */
export interface Chosen {
  turn: Turn;
  stored?: number;
  incoming?: number;
}

/** In order. A turn whose number an earlier one has taken goes to the end. */
export function inOrder(turns: Turn[]): Turn[] {
  const byNumber = new Map<number, Turn>();
  let last = 0;
  for (const turn of turns) {
    const number = byNumber.has(turn.number) ? last + 1 : turn.number;
    byNumber.set(number, { ...turn, number });
    last = Math.max(last, number);
  }
  return [...byNumber.values()].sort((a, b) => a.number - b.number);
}

/** The incoming copy's numbers, unless a turn that only the store has holds one of them and `storedMayStay`. */
export function numbered(chosen: Chosen[], storedMayStay: boolean): Turn[] {
  const wanted = new Set(chosen.map(({ incoming }) => incoming));
  const isContested = chosen.some(({ stored, incoming }) => incoming === undefined && wanted.has(stored));
  const side = isContested && storedMayStay ? 'stored' : 'incoming';
  const { placed = [], others = [] } = Object.groupBy(chosen, (each) =>
    each[side] === undefined ? 'others' : 'placed',
  );
  return inOrder([
    ...placed.map((each) => ({ ...each.turn, number: each[side]! })),
    ...others.map(({ turn }) => turn),
  ]);
}
