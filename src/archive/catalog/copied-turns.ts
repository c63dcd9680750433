// A resumed or forked session may start with a copy of another's turns, and no pointer back to it.
import type { StoredRecord } from './record.ts';

type TurnHolder = Pick<StoredRecord, 'id' | 'uids'>;

export interface CopiedTurns {
  from: string;
  uids: string[];
}

/** Copied turns keep their times, so the original is the session that ended or diverged first. */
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
export function findCopiedTurns(sessions: TurnHolder[]): Map<string, CopiedTurns> {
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
