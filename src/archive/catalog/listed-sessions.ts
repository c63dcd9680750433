// The sessions that `exclude.sessions` reaches: by id, by origin, or by the turns that they share.
import { AGENTS } from '../../model/agents.ts';
import type { SessionHeader } from '../../model/session.ts';
import { archiveId, namesOf } from '../../system/id.ts';
import type { SessionOutline } from '../store/marks.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { findRepeaters, type Repetition } from './copied-turns.ts';
import { refersTo } from './gone.ts';

export type Named = Pick<SessionHeader, 'id' | 'sourceId' | 'parent' | 'forkedFrom'>;

export const comparable = (name: string): string => name.normalize('NFC').trim().toLowerCase();

/** Whether `exclude.sessions` names the session, or the one that it says it came from. */
export function listedTest({ settings: { exclude } }: Workspace): (session: Named) => boolean {
  const entries = exclude.sessions.map(comparable);
  const isListed = (name: string): boolean => entries.some((entry) => name.startsWith(entry));
  // A subagent or a fork that is read alone knows only the archive id of its origin.
  const spellings = new Set([
    ...exclude.sessions,
    ...entries.flatMap((entry) => [entry, `session-${entry}`]),
  ]);
  const archiveIds = new Set([...spellings].flatMap((own) => AGENTS.map((agent) => archiveId(agent, own))));
  const isOrigin = (id: string | undefined): boolean =>
    id !== undefined && (archiveIds.has(id) || isListed(id));
  // Part of an id cannot be hashed. Subagents are not matched by it, since they often start like their session.
  const partial = entries.filter((entry) => !/-[0-9a-f]{12}$/.test(entry));
  return (session) =>
    namesOf(session).some(isListed) ||
    [session.parent, session.forkedFrom].some(isOrigin) ||
    partial.some((entry) => session.forkedFrom !== undefined && refersTo(entry, session.forkedFrom));
}

/** The sessions that `exclude.sessions` reaches only through their turns. */
export function repeatersAmong(
  workspace: Workspace,
  sessions: (Named & SessionOutline)[],
): Map<string, Repetition> {
  const isListed = listedTest(workspace);
  const { listed = [], others = [] } = Object.groupBy(sessions, (each) =>
    isListed(each) ? 'listed' : 'others',
  );
  return findRepeaters(listed, others);
}
