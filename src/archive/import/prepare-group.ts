// Reads and redacts one group of logs, and works out what the store should hold. Writes nothing.
import { fullPath } from '../../ingest/readers/files.ts';
import type { LogGroup, Problem } from '../../ingest/readers/reader.ts';
import type { RedactedSession } from '../../model/session.ts';
import type { SkipReason } from '../catalog/exclusion.ts';
import { readLocated } from '../projects/read-located.ts';
import { skipTest } from '../projects/skip.ts';
import { removalsOf, type SessionOutline, sessionOutline, subagentsOf } from '../store/marks.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { findStored, type PreparedSession, prepareSession } from './prepare-session.ts';

export interface PreparedGroup {
  sessions: PreparedSession[];
  media: Map<string, Uint8Array>;
  masked: Record<string, number>;
  skipped: (SkipReason | 'empty')[];
  problems: Problem[];
  /** The sessions that `#private` keeps out. */
  private: SessionOutline[];
  /** Removed sessions as their logs have them now, which may be more than was marked. */
  removed: SessionOutline[];
  /** Whether the marks of removal kept anything out. */
  metMarks: boolean;
}

export function prepareGroup(
  workspace: Workspace,
  { group, person }: { group: LogGroup; person?: string },
): PreparedGroup {
  const { sessions, media, problems } = readLocated(group);
  const reasonToSkip = skipTest(workspace, sessions, person);
  const { sessions: family, masked } = redactorOf(workspace).redactFamily(sessions);
  const removals = removalsOf(workspace.storeDir);
  const prepared: PreparedGroup = {
    sessions: [],
    media,
    masked,
    skipped: [],
    problems,
    private: [],
    removed: [],
    metMarks: false,
  };
  const note = (message: string): number =>
    problems.push({
      severity: 'note',
      file: group.files[0] ? fullPath(group.files[0]) : group.agent,
      message,
    });
  const storedIds = new Map<string | undefined, string>();
  const ofRemovedTurns = new Set<string | undefined>();

  function reasonFor(
    whole: RedactedSession,
    kept: RedactedSession,
  ): PreparedGroup['skipped'][number] | undefined {
    const reason =
      ofRemovedTurns.has(whole.id) || ofRemovedTurns.has(whole.parent) ? 'removed' : reasonToSkip(whole);
    if (reason === 'removed') prepared.removed.push(sessionOutline(whole));
    if (reason) return reason;
    if (kept.turns.length === 0) return whole.turns.length > 0 ? 'removed' : 'empty';
    // A part that was kept out while it counted as a session of its own must not come in with the whole.
    return whole.absorbs?.map((id) => reasonToSkip({ ...whole, id })).find(Boolean);
  }

  for (const read of family) {
    const { id, copies } = findStored(workspace, read);
    storedIds.set(read.id, id);
    if (id !== read.id)
      note(`A different conversation in the store has the same id, so this one is kept as ${id}.`);
    const whole = { ...read, id, parent: storedIds.get(read.parent) ?? read.parent };
    const kept = removals.without(whole);
    const numbers = new Set(kept.turns.map(({ number }) => number));
    for (const subagent of subagentsOf(whole.turns.filter(({ number }) => !numbers.has(number))))
      ofRemovedTurns.add(subagent);

    const reason = reasonFor(whole, kept);
    prepared.metMarks ||= reason === 'removed' || numbers.size < whole.turns.length;
    if (reason === 'private') prepared.private.push(sessionOutline(whole));
    if (reason === 'empty') note(`Session ${read.sourceId} has no turn yet, so there is nothing to archive.`);
    if (reason) prepared.skipped.push(reason);
    else prepared.sessions.push(prepareSession(workspace, kept, copies, person));
  }
  problems.push(...prepared.sessions.flatMap((session) => session.problems));
  return prepared;
}
