// A resumed or forked session may start with a copy of another's turns, and no pointer back to it.
import { type SessionOutline, turnKey } from '../store/marks.ts';

interface TurnHolder {
  id: string;
  /** The turns that other sessions may hold copies of, unless the reader knew them to be copies. */
  uids: [uid: string, startedAt: number][];
}

export interface CopiedTurns {
  from: string;
  uids: string[];
}

/** Copies keep their times, so the original is the one that ended, or went its own way, first. */
function isEarlier(a: TurnHolder, b: TurnHolder): boolean {
  const partedAt = (one: TurnHolder, other: TurnHolder): number => {
    const shared = new Set(other.uids.map(([uid]) => uid));
    const firstOwn = one.uids[one.uids.findLastIndex(([uid]) => shared.has(uid)) + 1];
    return firstOwn?.[1] ?? -Infinity;
  };
  const [timeOfA, timeOfB] = [partedAt(a, b), partedAt(b, a)];
  return timeOfA === timeOfB ? a.id < b.id : timeOfA < timeOfB;
}

/** For each session that holds copies, which turns they are and whose the latest of them is. */
export function findCopiedTurns(outlines: SessionOutline[]): Map<string, CopiedTurns> {
  const sessions = outlines.map(({ id, turns }): TurnHolder => ({
    id,
    uids: turns.flatMap(({ uid, inherited, startedAt = 0 }) => (uid && !inherited ? [[uid, startedAt]] : [])),
  }));
  const owners = new Map<string, TurnHolder>();
  for (const session of sessions) {
    const verdicts = new Map<TurnHolder, boolean>();
    for (const [uid] of session.uids) {
      const rival = owners.get(uid);
      if (rival && !verdicts.has(rival)) verdicts.set(rival, isEarlier(session, rival));
      if (!rival || verdicts.get(rival)) owners.set(uid, session);
    }
  }
  const copied = new Map<string, CopiedTurns>();
  for (const session of sessions) {
    const uids = session.uids.map(([uid]) => uid).filter((uid) => owners.get(uid) !== session);
    const from = owners.get(uids.at(-1) ?? '')?.id;
    if (from) copied.set(session.id, { from, uids });
  }
  return copied;
}

/** The ids of the `others` that hold a turn which began in one of the `originals`. */
export function findRepeaters(originals: SessionOutline[], others: SessionOutline[]): Set<string> {
  if (originals.length === 0) return new Set();
  const copied = findCopiedTurns([...others, ...originals]);
  const keys = new Set(
    originals.flatMap(({ id, turns }) => {
      const copies = new Set<string | undefined>(copied.get(id)?.uids);
      return turns.filter(({ uid, inherited }) => !inherited && !copies.has(uid)).map(turnKey);
    }),
  );
  keys.delete(undefined);
  // Unrelated turns may start in the same instant, so a start counts only for a turn that is known to be a copy.
  const repeaters = others.filter(({ turns }) =>
    turns.some((turn) => (turn.uid || turn.inherited) && keys.has(turnKey(turn))),
  );
  return new Set(repeaters.map(({ id }) => id));
}
