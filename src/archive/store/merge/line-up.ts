// Says for each stretch of a session which of two copies has more of it.
import { requestOf } from '../../../model/conversation.ts';
import type { Turn } from '../../../model/turn.ts';
import { stepsOf } from '../../../model/walk.ts';
import { compareReadings, type Trust } from './compare.ts';
import { isShared, type LogStretch, stretchesOf } from './stretches.ts';

/** The turns that somebody asked for, and that `others` lack although they share a time with them. */
function rivalsIn(turns: Turn[], others: Turn[]): Turn[] {
  const known = new Set(others.flatMap(({ uid, startedAt }) => [uid, startedAt]));
  return turns.filter((turn) => {
    const name = turn.uid ?? turn.startedAt;
    return name && !known.has(name) && requestOf(turn)?.type === 'prompt';
  });
}

/** Copies that went on separately can share a time by chance. That must not cost either of them a request. */
function partRivals(stretch: LogStretch, trust: Trust): LogStretch[] {
  const { stored, incoming } = stretch;
  const [ours, theirs] = [rivalsIn(stored, incoming), rivalsIn(incoming, stored)];
  if (!isShared(stretch) || ours.length + theirs.length === 0) return [stretch];
  const losers = compareReadings(stretch, trust) < 0 ? theirs : ours;
  if (losers.length === 0) return [stretch];
  return [
    {
      stored: stored.filter((turn) => !ours.includes(turn)),
      incoming: incoming.filter((turn) => !theirs.includes(turn)),
    },
    { stored: ours, incoming: [] },
    { stored: [], incoming: theirs },
  ];
}

/** The stretches, each with a `lead` that is positive where the incoming copy has more, and negative where less. */
export function lineUp(stored: Turn[], incoming: Turn[], trust: Trust): (LogStretch & { lead: number })[] {
  const areBothSound = trust.incomingIsIntact && trust.storedIsIntact && !trust.isReadAnew;
  const stretches = stretchesOf(stored, incoming).flatMap((each) =>
    areBothSound ? partRivals(each, trust) : each,
  );
  const lastShared = stretches.findLastIndex(isShared);
  return stretches.flatMap((stretch, index) => {
    if (isShared(stretch)) return { ...stretch, lead: compareReadings(stretch, trust) };
    if (stretch.incoming.length > 0) return { ...stretch, lead: 1 };
    // An older reader may have made a turn of boilerplate, which no model answered and the log goes past.
    const isPassed = trust.isReadAnew && trust.incomingIsIntact && index < lastShared;
    const isMisread = isPassed && stretch.stored.every((turn) => stepsOf(turn).length === 0);
    return stretch.stored.length === 0 || isMisread ? [] : { ...stretch, lead: -1 };
  });
}
