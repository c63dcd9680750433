// Everything that changes the store, under its lock.
import { type Archive, archiveOf } from '../catalog/archive.ts';
import { Records } from '../catalog/records.ts';
import { selectLogs } from '../projects/select-logs.ts';
import { isEmptyStore, sweepUnfinishedWrites } from '../store/layout.ts';
import type { Job } from '../threads/job.ts';
import { withCacheLock } from '../workspace/cache.ts';
import { redactorOf } from '../workspace/workspace.ts';
import { isBehindRules } from './apply-rules.ts';
import { emptyReport, importLogs, type ImportReport, type Sources } from './import.ts';
import { labelsBehindRules } from './label.ts';
import { mendStore, reportLostImages, restoreSharedImages } from './mend.ts';
import { deleteRemoved } from './remove.ts';
import { withdraw } from './withdraw.ts';

export function withStoreLock<Result>(
  { workspace, reporter }: Job,
  work: () => Promise<Result>,
): Promise<Result> {
  const onWait = (): void =>
    reporter.info(`Waiting for another Sessionbook that is using ${workspace.storeDir}`);
  return withCacheLock(workspace, 'store', work, onWait);
}

/** For a run that imports nothing, because no project is chosen. Returns the ids that `#private` took out. */
export async function withdrawPrivate(job: Job, homes: string[]): Promise<string[]> {
  if (isEmptyStore(job.workspace.storeDir)) return [];
  return withStoreLock(job, async () => {
    const records = await Records.open(job);
    const logs = await selectLogs(job, { named: [], homes, chosen: [] }, records.all());
    return withdraw(job.workspace, records, logs.private);
  });
}

/** Only while holding the store's lock. */
export async function updateStore(
  job: Job,
  imports: Sources[],
): Promise<{ archive: Archive; report: ImportReport; records: Records }> {
  const report = emptyReport();
  const records = await Records.open(job);
  sweepUnfinishedWrites(job.workspace.storeDir);
  mendStore(job, records);
  deleteRemoved(job.workspace, records);
  for (const sources of imports) await importLogs(job, records, sources, report);
  restoreSharedImages(job, records);
  const archive = archiveOf(job, records);
  reportLostImages(job, archive);
  report.behindRules = records
    .all()
    .filter(isBehindRules)
    .map(({ file }) => file)
    .concat(labelsBehindRules(job.workspace).map(({ file }) => file));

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
  return { archive, report, records };
}
