// What the store should hold of one session that was read from a log. Writes nothing.
import { join } from 'node:path';
import type { Problem } from '../../ingest/readers/reader.ts';
import { READING } from '../../ingest/readers/reading.ts';
import { requestOf } from '../../model/conversation.ts';
import type { RedactedSession } from '../../model/session.ts';
import { archiveId } from '../../system/id.ts';
import { copiesOf, sessionFile } from '../store/layout.ts';
import { type Copy, mergeKeepingEdits } from '../store/merge/edits.ts';
import { areCopies } from '../store/merge/same-session.ts';
import { editsBeside, mayBeEditedCopy } from '../store/merge/unsealed.ts';
import { omitterSparing } from '../store/omitted.ts';
import { encodedHash, openSession, type StoredCopy } from '../store/session-file.ts';
import { encodeSession } from '../store/format.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type SessionFile, toSessionFile } from './save.ts';

export interface PreparedSession extends SessionFile {
  change: 'added' | 'updated' | 'unchanged';
  /** The files that it takes the place of, with the hash they had. */
  replaces: Record<string, string>;
  unknown: Record<string, number>;
  problems: Problem[];
}

const storedCopies = ({ storeDir }: Workspace, id: string): StoredCopy[] =>
  copiesOf(storeDir, id)
    .map((file) => openSession(storeDir, file))
    .filter((copy) => 'session' in copy);

/** The session's id in the store and its copies there. If another conversation has the id, it gets one from its opening. */
export function findStored(
  workspace: Workspace,
  session: RedactedSession,
): { id: string; copies: StoredCopy[] } {
  const copies = storedCopies(workspace, session.id);
  const [first] = session.turns;
  if (!first || copies.every((copy) => copy.edited.length > 0 || areCopies(copy.session, session)))
    return { id: session.id, copies };
  const opening = JSON.stringify([session.startedAt, requestOf(first)?.text.slice(0, 40)]);
  const id = archiveId(session.agent, session.sourceId, opening);
  const others = storedCopies(workspace, id);
  const isEdited = others.length === 0 && copies.every((copy) => mayBeEditedCopy(copy.session, session));
  return isEdited ? { id: session.id, copies } : { id, copies: others };
}

/** The copies that this import may write to. Without a name, it is taken to be the credited person's. */
function ownCopies(copies: StoredCopy[], id: string, person: string | undefined): StoredCopy[] {
  if (!person) return copies.slice(-1);
  return copies.filter(({ file }) => file === sessionFile(id, person) || file === sessionFile(id, undefined));
}

function withUnsealedEdits({ session, edited }: Copy, read: RedactedSession): Copy {
  return { session, edited: session.reading ? edited : [...edited, ...editsBeside(session, read)] };
}

function notesOn(
  { storeDir }: Workspace,
  file: string,
  { session, edited }: Copy,
  person: string | undefined,
): Problem[] {
  const messages = [
    edited.length > 0 &&
      'This file was edited by hand. The edit is kept, but new turns and other sessions do not get it. ' +
        'To hide a name everywhere, add it to `redact.words` and run `sessionbook scan --apply`; to take turns out, use `sessionbook remove --turns`. ' +
        'To go back to the log, delete the file and import again.',
    person &&
      person !== session.person &&
      `This session stays credited to ${session.person}. If that is wrong, run: sessionbook credit ${JSON.stringify(person)} ${session.id}`,
  ];
  return messages.flatMap((message) =>
    message ? { severity: 'note', file: join(storeDir, file), message } : [],
  );
}

export function prepareSession(
  workspace: Workspace,
  read: RedactedSession,
  copies: StoredCopy[],
  person: string | undefined,
): PreparedSession {
  const { id, absorbs = [] } = read;
  const incoming = { ...read, reading: READING };
  const own = ownCopies(copies, id, person);
  const absorbed = absorbs.flatMap((other) => ownCopies(storedCopies(workspace, other), other, person));
  const sources = [...(own.length > 0 ? own : copies), ...absorbed].map((copy) =>
    withUnsealedEdits(copy, read),
  );
  // Left out only now: a secret that shows itself in tool output may stand bare elsewhere.
  const omit = omitterSparing(
    sources.map(({ session }) => session),
    workspace.settings.redact.omit,
  );
  const merged = sources.reduce<Copy>((later, copy) => mergeKeepingEdits(copy, later), {
    session: incoming,
    edited: [],
  });
  const credit = copies.find(({ session }) => session.person)?.session.person;
  const copy = {
    ...merged,
    session: omit({ ...merged.session, id, person: merged.session.person ?? credit ?? person }),
  };

  // Another person's file is never moved or changed. What this log adds to it goes into a copy of one's own.
  const hash = own.length === 0 && copies.length > 0 && encodedHash(encodeSession(copy.session, copy.edited));
  const file =
    copies.find((each) => each.hash === hash)?.file ??
    (person ? sessionFile(id, person) : (own[0]?.file ?? sessionFile(id, copy.session.person)));
  const problems = notesOn(workspace, file, copy, person);
  const prepared = toSessionFile(workspace, file, copy, sources.length === 0);
  const replaced = [...own, ...absorbed];
  const isStored =
    copies.some((each) => each.file === file && each.hash === prepared.record.hash) &&
    replaced.every((each) => each.file === file);
  return {
    ...prepared,
    change: copies.length === 0 ? 'added' : isStored ? 'unchanged' : 'updated',
    replaces: Object.fromEntries(replaced.map((each) => [each.file, each.hash])),
    unknown: read.unknown ?? {},
    problems,
  };
}
