// Keeps the index in up to three levels: changes go into a small one, which spills into the larger ones.
// A level may keep an outdated copy of a session only as long as the session still has all its words.
import type { Job } from '../threads/job.ts';
import { WRITE_LEVEL } from '../threads/tasks.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { bundleSize, readBundle } from './bundle-file.ts';
import type { StoredLevel, Unit } from './write-level.ts';

/** Smallest first. */
export type Levels = (StoredLevel | null)[];

/** In bytes of bundles: about 20 and 300 sessions. */
const CAPACITIES = [1_200_000, 18_000_000, Infinity];
/** So few changed sessions always go into the first level, however large: they are likely to change again. */
const FEW = 3;

function hasLostWords(workspace: Workspace, before: string, after: string | undefined): boolean {
  if (before === after) return false;
  const keysOf = (bundle: string): Set<string> =>
    new Set(readBundle(workspace, bundle).records.flatMap(({ keys }) => keys.split(' ')));
  return after === undefined || !keysOf(before).isSubsetOf(keysOf(after));
}

/** The units that the levels hold as they were at the last update. */
export const unitsIn = (levels: Levels): StoredLevel['units'] =>
  levels.flatMap((level) => level?.units ?? []).filter(({ outdated }) => !outdated);

const bundlesById = (units: Unit[]): Map<string, string> =>
  new Map(units.map(({ id, bundle }) => [id, bundle]));

async function writeLevel(job: Job, units: Unit[]): Promise<StoredLevel> {
  job.reporter.progress('Indexing', 0, units.length);
  const level = await job.runBeside(
    WRITE_LEVEL,
    units.map(({ id, bundle }) => ({ id, bundle })),
    units.length,
  );
  job.reporter.progress('Indexing', units.length, units.length);
  return level;
}

export async function updateLevels(job: Job, levels: Levels, wanted: Unit[]): Promise<Levels> {
  const { workspace } = job;
  const [before, now] = [bundlesById(unitsIn(levels)), bundlesById(wanted)];
  const isCurrent = ({ id, bundle }: Unit): boolean => now.get(id) === bundle;
  const currentIn = (some: Levels): Unit[] => unitsIn(some).filter(isCurrent);
  const changed = wanted.filter(({ id, bundle }) => before.get(id) !== bundle);

  function hasRoom(capacity: number, number: number): boolean {
    const units = [...currentIn(levels.slice(0, number + 1)), ...(changed.length > FEW ? changed : [])];
    let size = 0;
    return (
      capacity === Infinity ||
      units.every(({ bundle }) => (size += bundleSize(workspace, bundle)) <= capacity)
    );
  }
  const target = changed.length > 0 ? CAPACITIES.findIndex(hasRoom) : -1;

  async function keep(level: StoredLevel | null): Promise<StoredLevel | null> {
    const current = currentIn([level]);
    if (!level || current.length === 0) return null;
    if (level.units.some(({ id }) => hasLostWords(workspace, before.get(id) as string, now.get(id))))
      return writeLevel(job, current);
    return {
      ...level,
      units: level.units.map((unit) => (isCurrent(unit) ? unit : { ...unit, outdated: true })),
    };
  }

  const updated: Levels = [];
  for (const number of CAPACITIES.keys()) {
    if (number < target) updated.push(null);
    else if (number === target)
      updated.push(
        await writeLevel(job, [...currentIn(levels.slice(0, number + 1).toReversed()), ...changed]),
      );
    else updated.push(await keep(levels[number] ?? null));
  }
  return updated;
}
