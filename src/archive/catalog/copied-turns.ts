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

export interface Repetition {
  of: string;
  /** Neither log says which of the two copied, and their times speak for this one as the original. */
  mayBeOriginal: boolean;
}

/**
 * The `others` that hold a turn of one of the `listed`, unless that one's log calls the turn a copy.
 * Times do not settle who copied, because an original may go on after its fork did.
 */
export function findRepeaters(listed: SessionOutline[], others: SessionOutline[]): Map<string, Repetition> {
  const repeaters = new Map<string, Repetition>();
  if (listed.length === 0) return repeaters;
  const copied = findCopiedTurns([...others, ...listed]);
  const holders = new Map<ReturnType<typeof turnKey>, Repetition>();
  for (const { id, turns } of listed) {
    const copies = new Set<string | undefined>(copied.get(id)?.uids);
    for (const turn of turns.filter(({ inherited }) => !inherited)) {
      if (holders.get(turnKey(turn))?.mayBeOriginal !== false)
        holders.set(turnKey(turn), { of: id, mayBeOriginal: copies.has(turn.uid) });
    }
  }
  holders.delete(undefined);
  for (const { id, turns } of others) {
    // Unrelated turns may start in the same instant, so a start counts only for a turn that is known to be a copy.
    const shared = turns.flatMap(
      (turn) => ((turn.uid || turn.inherited) && holders.get(turnKey(turn))) || [],
    );
    if (shared.length > 0) repeaters.set(id, shared.find((each) => !each.mayBeOriginal) ?? shared[0]!);
  }
  return repeaters;
}
