// Takes out of the store what a log has called `#private` since. Only while holding the store's lock.
import { findCopiedTurns } from '../catalog/copied-turns.ts';
import type { StoredRecord } from '../catalog/record.ts';
import type { Records } from '../catalog/records.ts';
import type { SessionOutline } from '../store/marks.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { deleteRemoved, markSessions } from './remove.ts';

/** Those that are stored, or that a stored resume or fork copied from. The others must leave no trace. */
function inStore(sessions: SessionOutline[], stored: StoredRecord[]): SessionOutline[] {
  const ids = new Set(sessions.map(({ id }) => id));
  const others = stored.filter(({ id }) => !ids.has(id));
  const copied = findCopiedTurns([...others, ...sessions]);
  const held = new Set([
    ...stored.map(({ id }) => id),
    ...others.flatMap(({ id, forkedFrom }) => [forkedFrom, copied.get(id)?.from]),
  ]);
  return sessions.filter(({ id }) => held.has(id));
}

/** Returns the ids of the sessions that went, subagents included. */
export function withdraw(workspace: Workspace, records: Records, sessions: SessionOutline[]): string[] {
  const held = sessions.length > 0 ? inStore(sessions, records.all()) : [];
  if (held.length === 0) return [];
  markSessions(workspace, records, held);
  const { deleted } = deleteRemoved(workspace, records);
  return [...new Set([...held, ...deleted].map(({ id }) => id))];
}
