// Rewrites stored sessions under today's rules, which nothing but `scan --apply` does.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { omitParts } from '../../ingest/redact/omit.ts';
import { namesIn, readText } from '../../system/files.ts';
import { groupFamilies } from '../catalog/catalog.ts';
import type { StoredRecord } from '../catalog/record.ts';
import type { Records } from '../catalog/records.ts';
import { writeChange } from '../store/labels.ts';
import { deleteUnused } from '../store/media.ts';
import { reopenSession } from '../store/session-file.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { labelsBehindRules } from './label.ts';
import { save, toSessionFile } from './save.ts';

/** Whether the file holds something that today's rules mask or leave out. */
export const isBehindRules = ({ unmasked, holdsOmitted }: StoredRecord): boolean =>
  Boolean(unmasked || holdsOmitted);

/** The files of each family that is behind the rules. A value that shows itself in one of them goes from all. */
export function familiesBehindRules(records: Records): StoredRecord[][] {
  const all = records.all();
  const copiesOf = Map.groupBy(all, ({ id }) => id);
  return groupFamilies(all)
    .map((family) => family.flatMap(({ id }) => copiesOf.get(id) ?? []))
    .filter((files) => files.some(isBehindRules));
}

/** Model summaries were written from the text as it was. */
function deleteOutdatedSummaries(workspace: Workspace, id: string): void {
  const folder = join(workspace.storeDir, 'journals', id);
  for (const name of namesIn(folder))
    if (redactorOf(workspace).findLeakInSource(readText(join(folder, name)))) rmSync(join(folder, name));
}

/** Returns the files that changed. Only while holding the store's lock. */
export function applyRules(workspace: Workspace, records: Records): string[] {
  const { storeDir, settings } = workspace;
  const changed: StoredRecord[] = [];
  for (const family of familiesBehindRules(records)) {
    const copies = family.map((record) => ({ record, ...reopenSession(storeDir, record.file) }));
    redactorOf(workspace).redactFamily(copies.map(({ session }) => session));
    for (const { record, session, edited } of copies) {
      const file = toSessionFile(
        workspace,
        record.file,
        { session: omitParts(session, settings.redact.omit), edited },
        true,
      );
      if (file.record.hash === record.hash) continue;
      save(workspace, records, file);
      deleteOutdatedSummaries(workspace, record.id);
      changed.push(record);
    }
  }
  for (const { file, masked } of labelsBehindRules(workspace)) writeChange(storeDir, file, masked);
  deleteUnused(
    storeDir,
    changed.flatMap(({ media }) => media),
    records.all(),
  );
  return changed.map(({ file }) => file);
}
