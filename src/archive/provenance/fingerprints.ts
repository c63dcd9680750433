// Finds the sessions that may be behind some code. The index is made when it is first needed, never by a build.
import { type Fingerprint, fingerprintOf, fingerprintTest } from '../../analysis/provenance/fingerprint.ts';
import type { Subject } from '../../analysis/provenance/subject.ts';
import { keyOf } from '../../system/files.ts';
import type { Family } from '../catalog/catalog.ts';
import { loadFamily } from '../catalog/load.ts';
import type { Job } from '../threads/job.ts';
import { FINGERPRINT_FAMILY } from '../threads/tasks.ts';
import { openCache, retain } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';

type PackedFingerprint = [marks: string, pieces: Fingerprint['pieces']];

export function fingerprintFamily(workspace: Workspace, family: Family): PackedFingerprint {
  const { marks, pieces } = fingerprintOf(loadFamily(workspace, family));
  return [Buffer.from(marks.buffer).toString('base64'), pieces];
}

const unpack = ([marks, pieces]: PackedFingerprint): Fingerprint => ({
  marks: new Uint32Array(new Uint8Array(Buffer.from(marks, 'base64')).buffer),
  pieces,
});

/** `families` are all those of `project`. */
export async function suspectsOf(
  job: Job,
  project: string,
  families: Family[],
  subject: Subject,
): Promise<Family[]> {
  const cache = openCache<PackedFingerprint>(
    job.workspace,
    `fingerprints-${keyOf(project)}`,
    rulesKey(job.workspace),
  );
  retain(
    cache.entries,
    families.map(({ key }) => key),
  );
  const missing = families.filter(({ key }) => !cache.entries.has(key));
  for await (const [{ key }, packed] of job.run(FINGERPRINT_FAMILY, missing, 'Indexing edits, once'))
    cache.entries.set(key, packed);
  cache.save();
  const mayMatch = fingerprintTest(subject);
  return families.filter(({ key }) => mayMatch(unpack(cache.entries.get(key)!)));
}
