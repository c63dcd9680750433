import type { Records } from '../catalog/records.ts';
import { sessionFile } from '../store/layout.ts';
import { mergeKeepingEdits } from '../store/merge/edits.ts';
import { reopenSession } from '../store/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { save, toSessionFile } from './save.ts';

/** Joins everybody's copies of each session in that person's folder. Only while holding the store's lock. */
export function creditTo(workspace: Workspace, records: Records, ids: string[], person: string): void {
  const copiesOf = Map.groupBy(records.all(), ({ id }) => id);
  for (const id of ids) {
    const files = copiesOf.get(id)!.map(({ file }) => file);
    const { session, edited } = files
      .map((file) => reopenSession(workspace.storeDir, file))
      .reduce(mergeKeepingEdits);
    const credited = toSessionFile(workspace, sessionFile(id, person), {
      session: { ...session, person },
      edited,
    });
    save(workspace, records, credited, files);
  }
}
