import { titleOf } from '../../model/conversation.ts';
import { isPrivate } from '../../model/private.ts';
import type { RedactedSession, SessionHeader } from '../../model/session.ts';
import { lastActivity } from '../../model/stats.ts';
import { imagesOf, placedCalls } from '../../model/walk.ts';
import { type Location, locationOf } from '../projects/location.ts';
import { outlineOf, type TurnOutline } from '../store/marks.ts';

/** What the archive needs to know of a stored file in order to place it, without opening it again. */
export interface StoredRecord
  extends Location, Pick<SessionHeader, 'id' | 'sourceId' | 'agent' | 'startedAt' | 'parent' | 'forkedFrom'> {
  /** Relative to the store. */
  file: string;
  /** Of the file's content. */
  hash: string;
  title: string;
  endedAt?: number;
  open: boolean;
  private?: true;
  children: string[];
  media: string[];
  turns: TurnOutline[];
  /** Today's rules mask something that the file still holds. */
  unmasked?: true;
  /** Today's rules leave out a part that the file still holds. */
  holdsOmitted?: true;
  /** The file holds both sides of a git conflict. */
  conflicted?: true;
  /** The numbers of turns that are marked as removed, and that the file still holds. */
  removedTurns?: number[];
}

export function recordOf(session: RedactedSession, file: string, hash: string): StoredRecord {
  const { id, sourceId, agent, startedAt, parent, forkedFrom, turns } = session;
  const called = turns
    .flatMap(placedCalls)
    .flatMap(({ call }) =>
      call.card.kind === 'delegate' && call.card.followUp ? [] : (call.subagents ?? []),
    );
  return {
    file,
    hash,
    id,
    sourceId,
    agent,
    ...locationOf(session),
    startedAt,
    parent,
    forkedFrom,
    title: titleOf(session),
    endedAt: lastActivity(session),
    open: turns.at(-1)?.end === 'open',
    private: isPrivate(session) || undefined,
    children: [...new Set([...(session.children ?? []), ...called])],
    media: [...new Set(turns.flatMap(imagesOf).flatMap((image) => image.media ?? []))],
    turns: turns.map(outlineOf),
  };
}
