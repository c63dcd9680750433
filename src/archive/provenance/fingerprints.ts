// Finds the sessions that may be behind some code. The index is made when it is first needed, never by a build.
import { readFileSync } from 'node:fs';
import {
  type Fingerprint,
  fingerprintOf,
  fingerprintTest,
  telltalesOf,
} from '../../analysis/provenance/fingerprint.ts';
import type { Subject } from '../../analysis/provenance/subject.ts';
import { keyOf } from '../../system/files.ts';
import type { Family } from '../catalog/catalog.ts';
import { loadFamily } from '../catalog/load.ts';
import { sessionPaths } from '../store/session-file.ts';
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

/** In sessions times telltales. Below this, a search of the stored bytes is far quicker than indexing them. */
const MOST_SEARCHES = 4000;

function worthIndexing({ storeDir }: Workspace, families: Family[], subject: Subject): Family[] {
  const telltales = families.length > 0 ? telltalesOf(subject) : [];
  if (telltales.length * families.length > MOST_SEARCHES) return families;
  const mayHold = (file: string): boolean => {
    const [path, inParts] = sessionPaths(storeDir, file);
    if (!path || inParts) return true;
    const bytes = readFileSync(path);
    return telltales.some((words) => words.every((word) => bytes.includes(word)));
  };
  return families.filter(({ members }) =>
    members.some(({ copies }) => copies.some(({ file }) => mayHold(file))),
  );
}

/** A fingerprint is quick to make, so threads pay later than for other tasks. */
const MOST_WITHOUT_THREADS = 250;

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
  const missing = worthIndexing(
    job.workspace,
    families.filter(({ key }) => !cache.entries.has(key)),
    subject,
  );
  if (missing.length <= MOST_WITHOUT_THREADS)
    for (const family of missing) cache.entries.set(family.key, fingerprintFamily(job.workspace, family));
  else
    for await (const [{ key }, packed] of job.run(FINGERPRINT_FAMILY, missing, 'Indexing edits'))
      cache.entries.set(key, packed);
  cache.save();
  const mayMatch = fingerprintTest(subject);
  return families.filter(({ key }) => {
    const packed = cache.entries.get(key);
    return packed && mayMatch(unpack(packed));
  });
}
