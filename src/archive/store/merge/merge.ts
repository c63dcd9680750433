// Joins two copies of a session. An intact log that goes as far as the stored copy simply replaces it;
// a stale, damaged or diverged one adds what it alone has, and takes nothing away.
import type { RedactedSession } from '../../../model/session.ts';
import { isIntact } from './compare.ts';
import { joinChildren, joinHeaders } from './header.ts';
import { lineUp } from './line-up.ts';
import { type Chosen, numbered } from './numbering.ts';
import { gapsIn } from './pieces.ts';
import { completeFrom } from './side-files.ts';
import type { LogStretch } from './stretches.ts';

function choose(stretch: LogStretch, side: keyof LogStretch, isWithdrawn: boolean): Chosen[] {
  const [turns, others] = [stretch[side], stretch[side === 'stored' ? 'incoming' : 'stored']];
  if (gapsIn(others) === 0) completeFrom(turns, others);
  return turns.map((turn, index) => ({
    turn: isWithdrawn && others.length === 0 ? { ...turn, abandoned: true } : turn,
    stored: stretch.stored[index]?.number,
    incoming: stretch.incoming[index]?.number,
  }));
}

/** May complete the entries of either copy in place. The result shares its entries with them. */
export function mergeCopies(stored: RedactedSession, incoming: RedactedSession): RedactedSession {
  const person = stored.person ?? incoming.person;
  const [before, now] = [stored.reading ?? 0, incoming.reading ?? 0];
  if (now < before) return { ...mergeCopies(incoming, stored), person };
  const trust = {
    incomingIsIntact: isIntact(incoming),
    storedIsIntact: isIntact(stored),
    isReadAnew: before < now,
    isRevised: incoming.revisedAt !== undefined,
  };
  const stretches = lineUp(stored.turns, incoming.turns, trust);

  // Only for agents that delete records: what the newer of two copies lacks was withdrawn.
  const revision = (incoming.revisedAt ?? NaN) - (stored.revisedAt ?? NaN) || 0;
  const withdraws = {
    stored: revision > 0 && trust.incomingIsIntact,
    incoming: revision < 0 && trust.storedIsIntact,
  };
  const [hasMore, hasLess] = [stretches.some(({ lead }) => lead > 0), stretches.some(({ lead }) => lead < 0)];
  const isStale = revision === 0 ? hasLess && !hasMore : revision < 0;
  // A tie goes to the incoming copy, so that new rules and readers take effect, unless it is the worse copy.
  const winsTies = !isStale && (trust.incomingIsIntact || !trust.storedIsIntact || hasMore);

  const sides = stretches.map(({ lead }) => (lead > 0 || (lead === 0 && winsTies) ? 'incoming' : 'stored'));
  const chosen = sides.flatMap((side, index) => choose(stretches[index]!, side, withdraws[side]));
  const turns = numbered(chosen, trust.storedIsIntact || !trust.incomingIsIntact);
  const usesDamaged = sides.some((side) => !trust[`${side}IsIntact`]);
  return {
    ...(winsTies ? joinHeaders(stored, incoming) : stored),
    person,
    children: winsTies ? joinChildren(incoming, stored) : joinChildren(stored, incoming),
    reading: sides.includes('stored') ? stored.reading : incoming.reading,
    patched: (usesDamaged && gapsIn(turns) === 0) || undefined,
    turns,
  } as RedactedSession;
}
