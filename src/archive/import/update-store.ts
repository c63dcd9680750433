// Everything that changes the store, under its lock.
import { join } from 'node:path';
import { type Archive, archiveOf } from '../catalog/archive.ts';
import { groupFamilies } from '../catalog/catalog.ts';
import { Records } from '../catalog/records.ts';
import { readText, writeAtomically } from '../../system/files.ts';
import { parseSession } from '../store/format.ts';
import { sweepUnfinishedWrites } from '../store/layout.ts';
import { withCacheLock } from '../workspace/cache.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { emptyReport, importLogs, type ImportReport, type Sources, tally } from './import.ts';
import type { Job } from '../threads/job.ts';
import { toStoredFile } from './prepare-group.ts';
import { deleteRemoved } from './remove.ts';

export function withStoreLock<Result>(
  { workspace, reporter }: Job,
  work: () => Promise<Result>,
): Promise<Result> {
  const onWait = (): void =>
    reporter.info(`Waiting for another Sessionbook that is using ${workspace.storeDir}`);
  return withCacheLock(workspace, 'store', work, onWait);
}

/** Masks what newer rules find in stored sessions, a family at a time so that a value found in one goes from all. */
function applyRules(workspace: Workspace, records: Records, report: ImportReport): void {
  const all = records.all();
  if (!all.some((record) => record.unmasked)) return;
  const copiesOf = Map.groupBy(all, ({ id }) => id);
  for (const family of groupFamilies(all)) {
    const files = family.flatMap(({ id }) => copiesOf.get(id) ?? []);
    if (!files.some((record) => record.unmasked)) continue;
    const stored = files.map(({ file }) => parseSession(readText(join(workspace.storeDir, file))));
    const { sessions, masked } = redactorOf(workspace).redactFamily(stored);
    tally(report.masked, masked);
    for (const [index, session] of sessions.entries()) {
      const { file, hash } = files[index] as (typeof files)[number];
      const { record, bytes } = toStoredFile(session, file);
      if (record.hash === hash) continue;
      writeAtomically(join(workspace.storeDir, file), bytes, { durable: true });
      records.set(record);
      report.sessions.updated++;
    }
  }
}

/** Only while holding the store's lock. */
export async function updateStore(
  job: Job,
  imports: Sources[],
): Promise<{ archive: Archive; report: ImportReport }> {
  const report = emptyReport();
  const records = await Records.open(job);
  sweepUnfinishedWrites(job.workspace.storeDir);
  deleteRemoved(job.workspace, records);
  applyRules(job.workspace, records, report);
  for (const sources of imports) await importLogs(job, records, sources, report);
  const archive = archiveOf(job, records);

  const { settings, storeDir } = job.workspace;
  if (settings.summaries) {
    const [{ updateSummaries }, { loadTrees }] = await Promise.all([
      import('../summaries/index.ts'),
      import('../catalog/load.ts'),
    ]);
    const { redactText } = redactorOf(job.workspace);
    await updateSummaries({
      storeDir,
      settings: settings.summaries,
      trees: loadTrees(archive),
      redactText,
      log: job.reporter,
    });
  }
  return { archive, report };
}
