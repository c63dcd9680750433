// Logs into the store. Threads prepare; this thread alone writes, in a fixed order.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { checkoutsOf } from '../catalog/projects.ts';
import type { Records } from '../catalog/records.ts';
import { writeAtomically } from '../../system/files.ts';
import { discoverLogs, type IdentityMemo, readerOf } from '../../ingest/readers/index.ts';
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { mediaPath, stateFormat } from '../store/layout.ts';
import { openCache } from '../workspace/cache.ts';
import { type Imported, ImportMemo } from './import-memo.ts';
import type { Job } from '../threads/job.ts';
import { PREPARE_GROUP } from '../threads/tasks.ts';
import type { PreparedGroup, PreparedSession } from './prepare-group.ts';

export interface Sources {
  /** Each must hold a log. */
  named: string[];
  /** The agents' standard homes, which may be empty. */
  homes: string[];
  person?: string;
}

export interface ImportReport {
  sessions: Record<PreparedSession['change'] | PreparedGroup['skipped'][number], number>;
  masked: Map<string, number>;
  unknown: Map<string, number>;
}

export const emptyReport = (): ImportReport => ({
  sessions: { added: 0, updated: 0, unchanged: 0, removed: 0, excluded: 0, empty: 0 },
  masked: new Map(),
  unknown: new Map(),
});

export function tally(totals: Map<string, number>, counts: Record<string, number>): void {
  for (const [name, count] of Object.entries(counts)) totals.set(name, (totals.get(name) ?? 0) + count);
}

function discover({ workspace, reporter }: Job, { named, homes }: Sources): LogGroup[] {
  const memo = openCache<IdentityMemo extends Map<string, infer Value> ? Value : never>(workspace, 'logs');
  const groups = discoverLogs(named, memo.entries, (problem) => reporter.problem(problem), homes);
  memo.save();
  return groups;
}

function store(
  storeDir: string,
  records: Records,
  session: PreparedSession,
  media: PreparedGroup['media'],
): void {
  // Images first: a kill in between leaves a spare image, never a missing one.
  for (const name of session.record.media) {
    const bytes = media.get(name);
    if (bytes && !existsSync(mediaPath(storeDir, name))) writeAtomically(mediaPath(storeDir, name), bytes);
  }
  if (session.change === 'unchanged') return;

  const { file } = session.record;
  const path = join(storeDir, file);
  // A damaged file may still hold turns that no log has any more.
  if (existsSync(path) && !(file in session.merged)) renameSync(path, `${path}.damaged`);
  stateFormat(storeDir);
  // A new file can be imported again after a power cut, but one that is replaced may be the only copy.
  writeAtomically(path, session.bytes, { durable: session.change === 'updated' });
  records.set(session.record);
  for (const outdated of Object.keys(session.merged).filter((other) => other !== file)) {
    rmSync(join(storeDir, outdated));
    records.delete(outdated);
  }
}

/** Only while holding the store's lock. */
export async function importLogs(
  job: Job,
  records: Records,
  sources: Sources,
  report: ImportReport,
): Promise<void> {
  const { workspace, reporter } = job;
  const { settings, storeDir } = workspace;
  const memo = new ImportMemo(workspace, sources.person);
  const account = ({ skipped, problems }: Pick<Imported, 'skipped' | 'problems'>): void => {
    for (const reason of skipped) report.sessions[reason]++;
    for (const problem of problems) reporter.problem(problem);
  };

  const storedHashes = new Set(records.all().map(({ hash }) => hash));
  let pending = discover(job, sources).filter((group) => {
    const last = memo.recall(group, storedHashes);
    if (!last) return true;
    report.sessions.unchanged += last.hashes.length;
    account(last);
    return false;
  });

  const byProject = settings.exclude.projects.length > 0;
  while (pending.length > 0) {
    // To exclude a repository is to exclude its checkouts, so the logs that name one are read first.
    const { now = [], later = [] } = Object.groupBy(pending, ({ agent }) =>
      !byProject || readerOf(agent).logsRepository ? 'now' : 'later',
    );
    const known = byProject ? checkoutsOf([...records.all(), ...memo.checkouts()]) : [];
    const inputs = (now.length > 0 ? now : later).map((group) => ({ group, person: sources.person, known }));
    const written = new Set<string>();
    pending = now.length > 0 ? later : [];
    for await (const [{ group }, prepared] of job.run(PREPARE_GROUP, inputs, 'Reading logs')) {
      // Another copy of the session was stored while this one was being prepared.
      if (prepared.sessions.some(({ record }) => written.has(record.id))) {
        pending.push(group);
        continue;
      }
      for (const session of prepared.sessions) {
        store(storeDir, records, session, prepared.media);
        report.sessions[session.change]++;
        if (session.change === 'unchanged') continue;
        written.add(session.record.id);
        tally(report.unknown, session.unknown);
      }
      if (prepared.sessions.some(({ change }) => change !== 'unchanged'))
        tally(report.masked, prepared.masked);
      account(prepared);
      memo.remember(group, prepared);
    }
  }
  memo.save();
}
