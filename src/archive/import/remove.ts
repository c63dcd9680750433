import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { archiveOf, findSession } from '../catalog/archive.ts';
import { buildCatalog, type Member } from '../catalog/catalog.ts';
import { Records } from '../catalog/records.ts';
import { markRemoved, mediaPath, removedIds } from '../store/layout.ts';
import { settingsSchema } from '../workspace/settings.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Job } from '../threads/job.ts';

export interface Removal {
  removed: Member[];
  /** Sessions that began as a copy of a removed one, and so still hold some of its text. */
  forks: Member[];
}

/** Takes a session and its subagents out of the store for good. Only while holding the store's lock. */
export async function removeSession(job: Job, reference: string): Promise<Removal> {
  const { workspace } = job;
  const { storeDir, settings } = workspace;
  const records = await Records.open(job);
  // A session that the settings hide can be removed too, but `latest` means the one that users see.
  const { exclude } = settingsSchema.parse({});
  const families =
    reference === 'latest'
      ? archiveOf(job, records).families
      : buildCatalog(
          { ...workspace, settings: { ...settings, exclude } },
          records.all().map((record) => ({ ...record, private: undefined })),
          Date.now(),
        );
  const { family, member } = findSession(families, reference);
  const ids = new Set<string | undefined>([member.id]);
  for (const { id, parent } of family.members) if (ids.has(parent)) ids.add(id);
  const removed = family.members.filter(({ id }) => ids.has(id));

  // The marks come first: after a kill they keep the session hidden, and the next build finishes the job.
  for (const { id } of removed) markRemoved(storeDir, id);
  deleteRemoved(workspace, records);
  records.save();
  const forks = families
    .flatMap(({ members }) => members)
    .filter(({ id, forkedFrom }) => ids.has(forkedFrom) && !ids.has(id));
  return { removed, forks };
}

/** Deletes the files of sessions marked as removed, which a merge with a teammate's store may have brought back. */
export function deleteRemoved({ storeDir }: Workspace, records: Records): void {
  const ids = removedIds(storeDir);
  const { doomed = [], kept = [] } = Object.groupBy(records.all(), ({ id }) =>
    ids.has(id) ? 'doomed' : 'kept',
  );
  const usedMedia = new Set(kept.flatMap(({ media }) => media));
  for (const { id, file, media } of doomed) {
    for (const name of media) if (!usedMedia.has(name)) rmSync(mediaPath(storeDir, name), { force: true });
    for (const path of [join('journals', id), `${file}.damaged`, file]) {
      rmSync(join(storeDir, path), { recursive: true, force: true });
    }
    records.delete(file);
  }
}
