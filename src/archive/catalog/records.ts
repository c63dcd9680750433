// The store's files, each inspected once and remembered until its content or the redaction rules change.
import { checkedOutIds } from '../store/blob-ids.ts';
import { listSessionFiles, refuseNewerStore } from '../store/layout.ts';
import { type Removals, removalsOf } from '../store/marks.ts';
import { sessionStamp } from '../store/session-file.ts';
import type { Job } from '../threads/job.ts';
import { INSPECT } from '../threads/tasks.ts';
import { type Cache, openCache, retain } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import type { Inspection } from './inspect.ts';
import type { StoredRecord } from './record.ts';

/** Asking git costs as much as reading this many files. */
const MOST_READ_WITHOUT_GIT = 8;

export class Records {
  readonly #storeDir: string;
  readonly #cache: Cache<Inspection & { stamp: string }>;
  /** The last answer of `all`, until a record or a mark changes. */
  #listed: { removals: Removals; records: StoredRecord[] } | undefined;

  private constructor(workspace: Workspace) {
    this.#storeDir = workspace.storeDir;
    this.#cache = openCache(workspace, 'records', rulesKey(workspace));
  }

  static async open(job: Job): Promise<Records> {
    const { storeDir } = job.workspace;
    refuseNewerStore(storeDir);
    const records = new Records(job.workspace);
    const { entries } = records.#cache;
    const files = listSessionFiles(storeDir);
    retain(entries, files);

    const touched = files.flatMap((file) => {
      const [stamp, last] = [sessionStamp(storeDir, file), entries.get(file)];
      return last?.stamp === stamp
        ? []
        : { file, stamp, known: last && 'record' in last ? last.record.hash : undefined };
    });
    // A fresh checkout changes every file's times. Git has just hashed them all, so none need be read.
    const asksGit = touched.filter(({ known }) => known).length > MOST_READ_WITHOUT_GIT;
    const ids = asksGit ? checkedOutIds(storeDir) : undefined;
    const { same = [], unsure = [] } = Object.groupBy(touched, ({ file, known }) =>
      known && known === ids?.get(file) ? 'same' : 'unsure',
    );
    for (const { file, stamp } of same) entries.set(file, { ...entries.get(file)!, stamp });
    for await (const [{ file, stamp }, inspection] of job.run(INSPECT, unsure, 'Checking the store')) {
      entries.set(file, { ...(inspection ?? entries.get(file)!), stamp });
    }
    return records;
  }

  /** In the order of their paths, whatever order they were imported in. */
  all(): StoredRecord[] {
    const removals = removalsOf(this.#storeDir);
    if (this.#listed?.removals !== removals) this.#listed = { removals, records: this.#list(removals) };
    return [...this.#listed.records];
  }

  #list(removals: Removals): StoredRecord[] {
    const records = [...this.#cache.entries.values()].flatMap((entry) =>
      'record' in entry ? [entry.record] : [],
    );
    records.sort((a, b) => (a.file < b.file ? -1 : 1));
    if (removals.isEmpty) return records;
    return records.map((record) => {
      const removedTurns = removals.among(record);
      return removedTurns.length > 0 ? { ...record, removedTurns } : record;
    });
  }

  damaged(): { file: string; damage: string }[] {
    return [...this.#cache.entries].flatMap(([file, entry]) =>
      'damage' in entry ? [{ file, damage: entry.damage }] : [],
    );
  }

  /** For a file that this run has just written. */
  set(record: StoredRecord): void {
    this.#listed = undefined;
    this.#cache.entries.set(record.file, { record, stamp: sessionStamp(this.#storeDir, record.file) });
  }

  delete(file: string): void {
    this.#listed = undefined;
    this.#cache.entries.delete(file);
  }

  save(): void {
    this.#cache.save();
  }
}
