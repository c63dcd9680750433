// What came of each group of logs last time: enough to skip it, and to repeat its warnings.
import { keyOf } from '../../system/files.ts';
import { fullPath } from '../../ingest/readers/files.ts';
import { readerOf } from '../../ingest/readers/index.ts';
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { markNames } from '../store/layout.ts';
import { type Cache, openCache } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import type { PreparedGroup } from './prepare-group.ts';

export interface Imported extends Pick<PreparedGroup, 'skipped' | 'problems' | 'private' | 'metMarks'> {
  key: string;
  planKey: string;
  /** Of its sessions as they are stored. */
  hashes: string[];
}

const nameOf = (group: LogGroup): string => group.files.slice(0, 1).map(fullPath).join();

export class ImportMemo {
  readonly #cache: Cache<Imported>;
  readonly #person: string | undefined;
  readonly #marks: string;
  /** For sessions merged in this run: from each earlier hash to the id, and from the id to the new hash. */
  readonly #idByHash = new Map<string, string>();
  readonly #hashById = new Map<string | undefined, string>();

  constructor(workspace: Workspace, person: string | undefined) {
    const { exclude, projects } = workspace.settings;
    this.#cache = openCache(workspace, 'imports', [rulesKey(workspace), exclude, projects]);
    this.#person = person;
    this.#marks = keyOf(markNames(workspace.storeDir));
  }

  #keyOf({ files }: LogGroup, metMarks: boolean): string {
    // What was left out as removed comes back if its mark is deleted.
    return keyOf(files, this.#person, metMarks && this.#marks);
  }

  /** Undefined if the group has to be read. */
  recall(group: LogGroup, storedHashes: Set<string>): Imported | undefined {
    const last = this.#cache.entries.get(nameOf(group));
    if (!last || last.key !== this.#keyOf(group, last.metMarks)) return undefined;
    if (!last.hashes.every((hash) => storedHashes.has(hash))) return undefined;
    const planKey = keyOf(group.plan);
    if (last.planKey === planKey) return last;
    if (readerOf(group.agent).usesPlan?.(group) ?? true) return undefined;
    this.#cache.entries.set(nameOf(group), { ...last, planKey });
    return last;
  }

  remember(group: LogGroup, prepared: PreparedGroup): void {
    const { sessions, skipped, problems, metMarks } = prepared;
    for (const { record, replaces } of sessions) {
      for (const hash of Object.values(replaces)) this.#idByHash.set(hash, record.id);
      this.#hashById.set(record.id, record.hash);
    }
    this.#cache.entries.set(nameOf(group), {
      key: this.#keyOf(group, metMarks),
      planKey: keyOf(group.plan),
      hashes: sessions.map(({ record }) => record.hash),
      skipped,
      problems,
      metMarks,
      private: prepared.private,
    });
  }

  save(): void {
    // A log that was merged with another copy still counts as imported, or each run would read one of the two again.
    const current = (hash: string): string => this.#hashById.get(this.#idByHash.get(hash)) ?? hash;
    for (const [name, last] of this.#cache.entries) {
      if (last.hashes.some((hash) => current(hash) !== hash))
        this.#cache.entries.set(name, { ...last, hashes: last.hashes.map(current) });
    }
    this.#cache.save();
  }
}
