// Keeps the index in up to three levels: changes go into a small one, which spills into the larger ones.
// A level may keep an outdated copy of a session only as long as the session still has all its words.
import { BUCKETS, bucketsOf, type Level, segmentOf } from '../../analysis/search/format.ts';
import { linesIn } from '../../analysis/search/keys.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Job } from '../threads/job.ts';
import { type Bundle, type BundleFacts, nameOf, readBundle, searchDir } from './bundle.ts';
import { type SegmentTask, writeRuns, writeSegments } from './segments.ts';

/** A family or note as it is now. */
export interface Unit extends BundleFacts {
  id: string;
  bundle: string;
}

export interface StoredLevel extends Level {
  /** In the order of their records. An outdated one has no bundle. */
  slots: { id: string; bundle?: string; records: number }[];
}

/** Smallest first. */
export type Levels = (StoredLevel | null)[];

/** In keys: the first is indexed in about 0.15 s, the second in about 1.5 s. */
const CAPACITIES = [60_000, 700_000, Infinity];
/** So few changed sessions always go into the first level, however large: they are likely to change again. */
const FEW = 3;
/** Bounds the memory of a Pagefind process, and gives each core its share. */
const SEGMENT_KEYS = 200_000;

const keysIn = (units: Unit[]): number => units.reduce((sum, { keyCount }) => sum + keyCount, 0);

/** The buckets of the keys that a unit had and no longer has. */
function bucketsLost(workspace: Workspace, before: Unit, after: Unit | undefined): number[] {
  const buckets = Array.from({ length: BUCKETS }, (_, bucket) => bucket);
  if (!after) return buckets;
  const keysAt = ({ records }: Bundle, bucket: number): Set<string> =>
    new Set(
      records.flatMap(({ keys }) =>
        linesIn(keys, bucket, bucket + 1)
          .join('')
          .split(' '),
      ),
    );
  const [old, current] = [readBundle(workspace, before.bundle), readBundle(workspace, after.bundle)];
  return buckets.filter((bucket) => !keysAt(old, bucket).isSubsetOf(keysAt(current, bucket)));
}

/** Writes the `stale` segments and the runs anew, from the slots that are not outdated. */
async function writeLevel(
  { workspace, reporter }: Job,
  level: StoredLevel,
  stale: Set<number>,
): Promise<StoredLevel> {
  const version = nameOf(JSON.stringify([level.slots, level.segments.length]));
  const runs = `runs-${version}`;
  const segments = level.segments.map((name, number) =>
    stale.has(number) ? `words-${version}-${number}` : name,
  );

  const records: SegmentTask['records'] = [];
  const signatures: (Uint8Array | undefined)[] = [];
  for (const { bundle, records: count } of level.slots) {
    for (const record of bundle
      ? readBundle(workspace, bundle).records
      : Array.from({ length: count }, () => undefined)) {
      // Copies, so that the rest of the bundle can be freed.
      records.push(record && { ...record.keys, bytes: new Uint8Array(record.keys.bytes) });
      signatures.push(record && new Uint8Array(record.runs));
    }
  }
  writeRuns(searchDir(workspace), runs, signatures.splice(0));
  const tasks = [...stale].map((number) => ({
    name: segments[number] as string,
    buckets: bucketsOf(number, segments.length),
    records,
  }));
  await writeSegments(searchDir(workspace), tasks, (done) =>
    reporter.progress('Indexing', done, tasks.length),
  );
  return { ...level, segments, runs };
}

function newLevel(job: Job, units: Unit[]): Promise<StoredLevel> {
  const slots = units.map(({ id, bundle, texts }) => ({ id, bundle, records: texts.length }));
  const count = Math.min(BUCKETS, Math.max(1, Math.ceil(keysIn(units) / SEGMENT_KEYS)));
  const segments = Array.from({ length: count }, () => '');
  const records = slots.reduce((sum, slot) => sum + slot.records, 0);
  return writeLevel(job, { slots, records, segments, runs: '' }, new Set(segments.keys()));
}

/** Brings levels that hold the units `before` to hold those `now`. */
export async function updateLevels(
  job: Job,
  levels: Levels,
  before: Map<string, Unit>,
  now: Map<string, Unit>,
): Promise<Levels> {
  const isCurrent = ({ id, bundle }: { id: string; bundle?: string }): boolean =>
    bundle !== undefined && now.get(id)?.bundle === bundle;
  const unitsOf = (level: StoredLevel | null | undefined): Unit[] =>
    (level?.slots ?? []).filter(isCurrent).map(({ id }) => now.get(id) as Unit);
  const changed = [...now.values()].filter(({ id, bundle }) => before.get(id)?.bundle !== bundle);

  let moving: Unit[] = [];
  const target = CAPACITIES.findIndex((capacity, number) => {
    moving = [...unitsOf(levels[number]), ...moving];
    return keysIn(moving) + (changed.length > FEW ? keysIn(changed) : 0) <= capacity;
  });

  const outdated = new Set([...before.values()].filter((unit) => !isCurrent(unit)).map(({ id }) => id));
  async function purge(level: StoredLevel | null | undefined): Promise<StoredLevel | null> {
    if (!level || unitsOf(level).length === 0) return null;
    const lost = level.slots.flatMap(({ id }) =>
      outdated.has(id) ? bucketsLost(job.workspace, before.get(id) as Unit, now.get(id)) : [],
    );
    const marked = {
      ...level,
      slots: level.slots.map((slot) => (isCurrent(slot) ? slot : { ...slot, bundle: undefined })),
    };
    if (lost.length === 0) return marked;
    return writeLevel(job, marked, new Set(lost.map((bucket) => segmentOf(bucket, level.segments.length))));
  }

  const updated: Levels = [];
  for (const number of CAPACITIES.keys()) {
    if (number < target) updated.push(null);
    else if (number === target) updated.push(await newLevel(job, [...moving, ...changed]));
    else updated.push(await purge(levels[number]));
  }
  return updated;
}
