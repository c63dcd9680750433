// Logs into the store. Tasks prepare; this thread alone writes, in a fixed order.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredRecord } from '../catalog/record.ts';
import { type LogSources, selectLogs } from '../projects/select-logs.ts';
import type { Records } from '../catalog/records.ts';
import { writeAtomically } from '../../system/files.ts';
import { mediaPath } from '../store/layout.ts';
import type { SessionOutline } from '../store/marks.ts';
import { hasImage } from '../store/media.ts';
import { setAside } from './mend.ts';
import { deleteRemoved, markSessions } from './remove.ts';
import { save } from './save.ts';
import { type Imported, ImportMemo } from './import-memo.ts';
import type { Job } from '../threads/job.ts';
import { PREPARE_GROUP } from '../threads/tasks.ts';
import type { PreparedGroup } from './prepare-group.ts';
import type { PreparedSession } from './prepare-session.ts';
import { withdraw } from './withdraw.ts';

export interface Sources extends LogSources {
  person?: string;
}

export interface ImportReport {
  sessions: Record<PreparedSession['change'] | PreparedGroup['skipped'][number] | 'unchosen', number>;
  /** The stored sessions that the logs are of, changed or not. */
  taken: StoredRecord[];
  /** The ids of stored sessions that were taken out, because their logs now say `#private`. */
  withdrawn: string[];
  /** The stored files that still hold what today's rules mask or leave out. */
  behindRules: string[];
  masked: Map<string, number>;
  unknown: Map<string, number>;
}

export const emptyReport = (): ImportReport => ({
  sessions: {
    added: 0,
    updated: 0,
    unchanged: 0,
    removed: 0,
    private: 0,
    excluded: 0,
    unchosen: 0,
    empty: 0,
  },
  taken: [],
  withdrawn: [],
  behindRules: [],
  masked: new Map(),
  unknown: new Map(),
});

export function tally(totals: Map<string, number>, counts: Record<string, number>): void {
  for (const [name, count] of Object.entries(counts)) totals.set(name, (totals.get(name) ?? 0) + count);
}

function store(job: Job, records: Records, session: PreparedSession, media: PreparedGroup['media']): void {
  const { storeDir } = job.workspace;
  // Images first: a kill in between leaves a spare image, never a missing one.
  for (const name of session.record.media) {
    const bytes = media.get(name);
    if (bytes && !hasImage(storeDir, name)) writeAtomically(mediaPath(storeDir, name), bytes);
  }
  if (session.change === 'unchanged') return;

  const { file } = session.record;
  if (!(file in session.replaces) && existsSync(join(storeDir, file))) setAside(job, file);
  save(job.workspace, records, session, Object.keys(session.replaces));
}

/** Only while holding the store's lock. */
export async function importLogs(
  job: Job,
  records: Records,
  sources: Sources,
  report: ImportReport,
): Promise<void> {
  const { workspace, reporter } = job;
  const { storeDir } = workspace;
  const memo = new ImportMemo(workspace, sources.person);
  const { groups, unread, private: privateSessions } = await selectLogs(job, sources, records.all());
  report.sessions.unchosen += unread.unchosen;
  report.sessions.excluded += unread.excluded;
  const takenHashes = new Set<string>();
  const removed: SessionOutline[] = [];
  const account = ({ skipped, problems, hashes, ...group }: Omit<Imported, 'key' | 'planKey'>): void => {
    for (const hash of hashes) takenHashes.add(hash);
    privateSessions.push(...group.private);
    for (const reason of skipped) report.sessions[reason]++;
    for (const problem of problems) reporter.problem(problem);
  };

  // The log of a session that has lost an image is read again, to mend it.
  const whole = records.all().filter(({ media }) => media.every((name) => hasImage(storeDir, name)));
  const storedHashes = new Set(whole.map(({ hash }) => hash));
  let pending = groups.filter((group) => {
    const last = memo.recall(group, storedHashes);
    if (!last) return true;
    report.sessions.unchanged += last.hashes.length;
    account(last);
    return false;
  });

  while (pending.length > 0) {
    const inputs = pending.map((group) => ({ group, person: sources.person }));
    const written = new Set<string>();
    pending = [];
    for await (const [{ group }, prepared] of job.run(PREPARE_GROUP, inputs, 'Reading logs')) {
      // Another copy of the session was stored while this one was being prepared.
      if (prepared.sessions.some(({ record }) => written.has(record.id))) {
        pending.push(group);
        continue;
      }
      for (const session of prepared.sessions) {
        store(job, records, session, prepared.media);
        report.sessions[session.change]++;
        if (session.change === 'unchanged') continue;
        written.add(session.record.id);
        tally(report.unknown, session.unknown);
      }
      if (prepared.sessions.some(({ change }) => change !== 'unchanged'))
        tally(report.masked, prepared.masked);
      account({ ...prepared, hashes: prepared.sessions.map(({ record }) => record.hash) });
      removed.push(...prepared.removed);
      memo.remember(group, prepared);
    }
  }
  markSessions(workspace, records, removed);
  memo.save();

  if (removed.length > 0) deleteRemoved(workspace, records);
  report.withdrawn.push(...withdraw(workspace, records, privateSessions));
  report.taken = report.taken.concat(records.all().filter(({ hash }) => takenHashes.has(hash)));
}
