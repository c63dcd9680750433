// The store's files, each inspected once and remembered until it or the redaction rules change.
import { join } from 'node:path';
import type { Job } from '../threads/job.ts';
import { INSPECT } from '../threads/tasks.ts';
import { stampOf } from '../../system/files.ts';
import { listSessionFiles, refuseNewerStore } from '../store/layout.ts';
import { type Cache, openCache, retain } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import type { Inspection } from './inspect.ts';
import type { StoredRecord } from './record.ts';

export class Records {
  readonly #storeDir: string;
  readonly #cache: Cache<Inspection & { stamp: string }>;

  private constructor(workspace: Workspace) {
    this.#storeDir = workspace.storeDir;
    this.#cache = openCache(workspace, 'records', rulesKey(workspace));
  }

  static async open(job: Job): Promise<Records> {
    const { storeDir } = job.workspace;
    refuseNewerStore(storeDir);
    const records = new Records(job.workspace);
    const { entries } = records.#cache;
    const files = listSessionFiles(storeDir).map((file) => ({ file, stamp: stampOf(join(storeDir, file)) }));
    retain(
      entries,
      files.map(({ file }) => file),
    );

    const changed = files.filter(({ file, stamp }) => entries.get(file)?.stamp !== stamp);
    for await (const [{ file, stamp }, inspection] of job.run(INSPECT, changed, 'Checking the store')) {
      entries.set(file, { ...inspection, stamp });
    }
    return records;
  }

  /** In the order of their paths, whatever order they were imported in. */
  all(): StoredRecord[] {
    const records = [...this.#cache.entries.values()].flatMap((entry) =>
      'record' in entry ? [entry.record] : [],
    );
    return records.sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  damaged(): { path: string; damage: string }[] {
    return [...this.#cache.entries].flatMap(([file, entry]) =>
      'damage' in entry ? [{ path: join(this.#storeDir, file), damage: entry.damage }] : [],
    );
  }

  /** For a file that this run has just written. */
  set(record: StoredRecord): void {
    this.#cache.entries.set(record.file, { record, stamp: stampOf(join(this.#storeDir, record.file)) });
  }

  delete(file: string): void {
    this.#cache.entries.delete(file);
  }

  save(): void {
    this.#cache.save();
  }
}
