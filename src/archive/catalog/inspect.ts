import { basename, join } from 'node:path';
import { hashOf, readText } from '../../system/files.ts';
import type { RedactedSession } from '../../model/session.ts';
import { checkSession } from '../store/format.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { recordOf, type StoredRecord } from './record.ts';

export type Inspection = { record: StoredRecord } | { damage: string };

/** Opens a stored file that may come from a teammate, an older release or other redaction rules. */
export function openStored(
  workspace: Workspace,
  file: string,
): { session: RedactedSession; hash: string; unmasked: boolean } | { damage: string } {
  const path = join(workspace.storeDir, file);
  // Git on Windows may check the store out with CRLF, which must not count as a change.
  const text = readText(path).replaceAll('\r\n', '\n');
  const checked = checkSession(text, path);
  if ('damage' in checked) return checked;
  if (basename(file) !== `${checked.session.id}.json`) {
    return { damage: `it was renamed from ${checked.session.id}.json` };
  }
  const { sessions, masked } = redactorOf(workspace).redactFamily([checked.session]);
  return {
    session: sessions[0] as RedactedSession,
    hash: hashOf(text),
    unmasked: Object.keys(masked).length > 0,
  };
}

export function inspectStored(workspace: Workspace, file: string): Inspection {
  const opened = openStored(workspace, file);
  if ('damage' in opened) return opened;
  return {
    record: { ...recordOf(opened.session, file, opened.hash), unmasked: opened.unmasked || undefined },
  };
}
