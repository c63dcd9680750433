import { titleOf } from '../../model/conversation.ts';
import { isPrivate } from '../../model/private.ts';
import type { RedactedSession, SessionHeader } from '../../model/session.ts';
import { lastActivity } from '../../model/stats.ts';
import { imagesOf, placedCalls } from '../../model/walk.ts';
import { type Location, locationOf } from '../projects/location.ts';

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
  /** The turns that other sessions may hold copies of, unless the reader knew them to be copies. */
  uids: [uid: string, startedAt: number][];
  /** Today's rules mask something that the file still holds. */
  unmasked?: true;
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
    uids: turns.flatMap((turn) => (turn.uid && !turn.inherited ? [[turn.uid, turn.startedAt ?? 0]] : [])),
  };
}
