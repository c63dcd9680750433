// The one way by which a session reaches the store and its records.
import { recordUnderRules } from '../catalog/inspect.ts';
import { recordOf, type StoredRecord } from '../catalog/record.ts';
import type { Records } from '../catalog/records.ts';
import { type EncodedSession, encodeSession } from '../store/format.ts';
import type { Copy } from '../store/merge/edits.ts';
import { deleteSession, encodedHash, writeSession } from '../store/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface SessionFile extends EncodedSession {
  record: StoredRecord;
}

/** A session that `isFresh` from the redactor needs no check against the rules. Any other is masked in place. */
export function toSessionFile(
  workspace: Workspace,
  file: string,
  { session, edited }: Copy,
  isFresh: boolean = false,
): SessionFile {
  const encoded = encodeSession(session, edited);
  const hash = encodedHash(encoded);
  const record = isFresh
    ? recordOf(session, file, hash)
    : recordUnderRules(workspace, { session, file, hash });
  return { ...encoded, record };
}

/** The `replaced` files go only once the new one is there. */
export function save(
  { storeDir }: Workspace,
  records: Records,
  file: SessionFile,
  replaced: string[] = [],
): void {
  writeSession(storeDir, file.record.file, file);
  records.set(file.record);
  for (const other of replaced.filter((path) => path !== file.record.file)) {
    deleteSession(storeDir, other);
    records.delete(other);
  }
}
