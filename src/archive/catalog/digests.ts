import { join } from 'node:path';
import type { Archive } from './archive.ts';
import type { Family } from './catalog.ts';
import type { Digest } from '../../analysis/digest/digest.ts';
import { keyOf, namesIn } from '../../system/files.ts';
import { openCache, retain } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import type { Job } from '../threads/job.ts';
import { DIGEST_FAMILY } from '../threads/tasks.ts';

/** Changes with anything that the family's trees and journals are made from, the program aside. */
export function contentKeys(workspace: Workspace): (family: Family) => string {
  const { settings, storeDir } = workspace;
  const settingsKey = keyOf(rulesKey(workspace), settings.summaries, settings.prices);
  // A summary's file name holds a hash of its content, so the files need not be read.
  const summaries = ({ members }: Family): unknown =>
    settings.summaries && members.map(({ id }) => namesIn(join(storeDir, 'journals', id)));
  return (family) => keyOf(family.key, settingsKey, summaries(family));
}

/**
 * A digest of every session: families oldest first, parents before children. Loads only the families that
 * have changed and are not among those `known` by their content keys.
 */
export async function updateDigests(
  job: Job,
  { families }: Archive,
  known: Map<string, Digest[]> = new Map(),
): Promise<Digest[]> {
  const cache = openCache<Digest[]>(job.workspace, 'digests');
  const contentKey = contentKeys(job.workspace);
  const all = families.map((family) => ({ family, key: contentKey(family) }));
  retain(
    cache.entries,
    all.map(({ key }) => key),
  );
  for (const [key, digests] of known) cache.entries.set(key, digests);
  const missing = all.filter(({ key }) => !cache.entries.has(key));
  for await (const [{ key }, digests] of job.run(DIGEST_FAMILY, missing, 'Reading sessions'))
    cache.entries.set(key, digests);
  cache.save();
  return all.flatMap(({ key }) => cache.entries.get(key) ?? []);
}
