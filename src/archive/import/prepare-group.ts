// Reads and redacts one group of logs, and works out what the store should hold. Writes nothing.
import type { Reason } from '../catalog/exclusion.ts';
import { openStored } from '../catalog/inspect.ts';
import { readLocated } from '../projects/git.ts';
import type { Location } from '../projects/location.ts';
import { skipTest } from '../projects/skip.ts';
import { recordOf, type StoredRecord } from '../catalog/record.ts';
import { hashOf } from '../../system/files.ts';
import { requestOf } from '../../model/conversation.ts';
import { archiveId } from '../../system/id.ts';
import type { RedactedSession } from '../../model/session.ts';
import { fullPath } from '../../ingest/readers/files.ts';
import type { LogGroup, Problem } from '../../ingest/readers/reader.ts';
import { omitParts } from '../../ingest/redact/omit.ts';
import { serializeSession } from '../store/format.ts';
import { copiesOf, sessionFile } from '../store/layout.ts';
import { areCopies, mergeCopies } from '../store/merge.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';

export interface PreparedSession {
  change: 'added' | 'updated' | 'unchanged';
  record: StoredRecord;
  bytes: Uint8Array;
  /** The files that were merged into it, by the hash they had. */
  merged: Record<string, string>;
  unknown: Record<string, number>;
}

export interface PreparedGroup {
  sessions: PreparedSession[];
  media: Map<string, Uint8Array>;
  masked: Record<string, number>;
  skipped: (Reason | 'empty')[];
  problems: Problem[];
  /** The ids of the sessions that `#private` keeps out. */
  private: string[];
}

interface StoredCopy {
  file: string;
  hash: string;
  session: RedactedSession;
}

function storedCopies(workspace: Workspace, id: string): StoredCopy[] {
  return copiesOf(workspace.storeDir, id).flatMap((file) => {
    const opened = openStored(workspace, file);
    return 'damage' in opened ? [] : [{ file, ...opened }];
  });
}

/** Another conversation has this id already, so this one gets an id from its own opening. */
function withOwnId(session: RedactedSession): RedactedSession {
  const opening = session.turns[0] && requestOf(session.turns[0])?.text.slice(0, 40);
  return {
    ...session,
    id: archiveId(session.agent, session.sourceId, JSON.stringify([session.startedAt, opening])),
  };
}

export function toStoredFile(
  session: RedactedSession,
  file: string,
): Pick<PreparedSession, 'record' | 'bytes'> {
  const bytes = serializeSession(session);
  return { bytes, record: recordOf(session, file, hashOf(bytes)) };
}

function prepareSession(
  incoming: RedactedSession,
  copies: StoredCopy[],
  person: string | undefined,
): PreparedSession {
  const merged = [...copies.map((copy) => copy.session), incoming].reduce(mergeCopies);
  const credited = { ...merged, person: person ?? merged.person };
  const { record, bytes } = toStoredFile(credited, sessionFile(credited.id, credited.person));
  const isStored = copies.some(({ file, hash }) => file === record.file && hash === record.hash);
  return {
    change: copies.length === 0 ? 'added' : isStored ? 'unchanged' : 'updated',
    record,
    bytes,
    merged: Object.fromEntries(copies.map(({ file, hash }) => [file, hash])),
    unknown: incoming.unknown ?? {},
  };
}

export function prepareGroup(
  workspace: Workspace,
  { group, person, known }: { group: LogGroup; person?: string; known: Location[] },
): PreparedGroup {
  const { sessions, media, problems } = readLocated(group);
  const redacted = redactorOf(workspace).redactFamily(sessions);
  const reasonToSkip = skipTest(workspace, redacted.sessions, { known, person });
  const prepared: PreparedGroup = {
    sessions: [],
    media,
    masked: redacted.masked,
    skipped: [],
    problems,
    private: [],
  };
  const file = group.files[0] ? fullPath(group.files[0]) : group.agent;
  const newIds = new Map<string | undefined, string>();

  for (const read of redacted.sessions) {
    // Left out only after redaction: a secret that shows itself in tool output may stand bare elsewhere.
    let session = {
      ...omitParts(read, workspace.settings.redact.omit),
      parent: newIds.get(read.parent) ?? read.parent,
    };
    let copies = storedCopies(workspace, session.id);
    if (session.turns.length > 0 && copies.some((copy) => !areCopies(copy.session, session))) {
      session = { ...withOwnId(session), parent: session.parent };
      copies = storedCopies(workspace, session.id);
      newIds.set(read.id, session.id);
      const message = `A different conversation in the store has the same id, so this one is kept as ${session.id}.`;
      problems.push({ severity: 'note', file, message });
    }
    const reason = reasonToSkip(session) ?? (session.turns.length === 0 ? 'empty' : undefined);
    if (reason) prepared.skipped.push(reason);
    else prepared.sessions.push(prepareSession(session, copies, person));
    if (reason === 'private') prepared.private.push(session.id);
    if (reason === 'empty') {
      problems.push({
        severity: 'note',
        file,
        message: `Session ${session.sourceId} has no turn yet, so there is nothing to archive.`,
      });
    }
  }
  return prepared;
}
