import type { RedactedSession } from '../../model/session.ts';
import { holdsOmitted } from '../store/omitted.ts';
import { openSession, sessionHash, type StoredCopy } from '../store/session-file.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { recordOf, type StoredRecord } from './record.ts';

export type Inspection = { record: StoredRecord } | { damage: string };

/** Describes the session as today's rules show it, and masks it in place to do so. */
export function recordUnderRules(
  workspace: Workspace,
  { session, file, hash }: Pick<StoredCopy, 'session' | 'file' | 'hash'>,
): StoredRecord {
  const { sessions, masked } = redactorOf(workspace).redactFamily([session]);
  return {
    ...recordOf(sessions[0] as RedactedSession, file, hash),
    unmasked: Object.keys(masked).length > 0 || undefined,
    holdsOmitted: holdsOmitted(session, workspace.settings.redact.omit) || undefined,
  };
}

/** Undefined if the content still has the `known` hash. */
export function inspectStored(
  workspace: Workspace,
  { file, known }: { file: string; known?: string },
): Inspection | undefined {
  if (known && known === sessionHash(workspace.storeDir, file)) return undefined;
  // Edits matter only to a write, and finding them costs as much as the parsing.
  const copy = openSession(workspace.storeDir, file, { findEdits: false });
  if ('damage' in copy) return copy;
  return { record: { ...recordUnderRules(workspace, copy), conflicted: copy.conflicted || undefined } };
}
