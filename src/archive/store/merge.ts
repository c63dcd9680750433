// Joins two copies of a session turn by turn, so that a stale, damaged or diverged one costs nothing.
import { requestOf } from '../../model/conversation.ts';
import { MASK_START } from '../../model/mask.ts';
import type { RedactedSession, Session } from '../../model/session.ts';
import type { Turn } from '../../model/turn.ts';
import { imagesOf, placedCalls } from '../../model/walk.ts';

/** The same in every copy. A log that records neither ids nor times leaves only the position. */
function keyed(turns: Turn[]): Map<string, Turn> {
  const byKey = new Map<string, Turn>();
  for (const turn of turns) {
    let key = turn.uid ?? (turn.startedAt ? `@${turn.startedAt}` : `#${turn.number}`);
    if (byKey.has(key)) key += `#${turn.number}`;
    byKey.set(key, turn);
  }
  return byKey;
}

/** How much of a turn a copy holds, weightiest measure first. Lengths of text are left out: they vary with the masks. */
function extent(turn: Turn): number[] {
  const calls = placedCalls(turn).map(({ call }) => call);
  const entries = turn.entries.filter(({ type }) => type !== 'gap');
  const blocks = entries.reduce((sum, entry) => sum + (entry.type === 'step' ? entry.blocks.length : 0), 0);
  const answered = calls.filter(({ status }) => status !== 'missing' && status !== 'skipped');
  return [
    entries.length + blocks + calls.length + answered.length,
    answered.filter((call) => !call.truncated).length + imagesOf(turn).filter((image) => image.media).length,
    Number(turn.end !== 'open'),
    entries.length - turn.entries.length,
    turn.endedAt ?? 0,
    entries.filter((entry) => entry.superseded).length + Number(Boolean(turn.abandoned)),
  ];
}

/** Positive when `a` holds more than `b`. */
function compareTurns(a: Turn, b: Turn): number {
  const other = extent(b);
  return (
    extent(a)
      .map((value, index) => value - (other[index] ?? 0))
      .find(Boolean) ?? 0
  );
}

/** The start of the first request, up to the first mask, which rules may have moved. */
function opening({ turns: [first] }: Session): string | undefined {
  return first && requestOf(first)?.text.slice(0, 200).split(MASK_START)[0];
}

/** False for two conversations that merely carry the same id. */
export function areCopies(a: Session, b: Session): boolean {
  const [keysOfA, keysOfB] = [[...keyed(a.turns).keys()], keyed(b.turns)];
  if (!keysOfA.some((key) => keysOfB.has(key)))
    return a.startedAt !== undefined && a.startedAt === b.startedAt;
  const [one, other] = [opening(a), opening(b)];
  if (one === undefined || other === undefined || keysOfA[0] !== keysOfB.keys().next().value) return true;
  return a.turns[0]?.uid !== undefined || one.startsWith(other) || other.startsWith(one);
}

/**
 * Where the line that opens a turn is damaged, its work is read as part of the turn before, or as a turn
 * that nobody asked for. Such a turn only looks fuller, and gives way to a copy that has the real one.
 */
function withoutMisread(own: Map<string, Turn>, other: Map<string, Turn>): Map<string, Turn> {
  const lacking = [...other].flatMap(([key, turn]) => (own.has(key) ? [] : turn));
  const isMisread = ([key, turn]: [string, Turn]): boolean => {
    const { endedAt = NaN, entries } = turn;
    return (
      entries.some(({ type }) => type === 'gap') &&
      (other.has(key) || !requestOf(turn)) &&
      lacking.some((real) => (real.startedAt ?? NaN) <= endedAt && endedAt <= (real.endedAt ?? NaN))
    );
  };
  return new Map([...own].filter((entry) => !isMisread(entry)));
}

export function mergeCopies(stored: RedactedSession, incoming: RedactedSession): RedactedSession {
  const [ours, theirs] = [keyed(stored.turns), keyed(incoming.turns)];
  const [turns, incomingTurns] = [withoutMisread(ours, theirs), withoutMisread(theirs, ours)];
  // A copy may lack the files of some subagents.
  const children = incoming.children && [...new Set([...(stored.children ?? []), ...incoming.children])];
  const updated = { ...stored, ...withoutUndefined({ ...incoming, children }) };
  const coversStored = [...turns].every(([key, turn]) => {
    const rival = incomingTurns.get(key);
    return rival && compareTurns(rival, turn) >= 0;
  });
  // A tie goes to the incoming copy, which lets a better reader or a new allow-list take effect.
  if (coversStored) return updated;

  let lastNumber = stored.turns.at(-1)?.number ?? 0;
  for (const [key, turn] of incomingTurns) {
    const rival = turns.get(key);
    const number = ours.get(key)?.number;
    // Links point at the stored numbers, so turns that only this copy has go after them.
    if (!rival || compareTurns(turn, rival) > 0) turns.set(key, { ...turn, number: number ?? ++lastNumber });
  }
  const hasGrown = turns.size > stored.turns.length;
  return {
    ...(hasGrown ? updated : stored),
    children: children ?? stored.children,
    turns: [...turns.values()].sort((a, b) => a.number - b.number),
  };
}

function withoutUndefined(session: RedactedSession): RedactedSession {
  return Object.fromEntries(
    Object.entries(session).filter(([, value]) => value !== undefined),
  ) as RedactedSession;
}
