// The search index in the cache: a function of the archive and the notes, brought up to date on demand.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Archive } from '../catalog/archive.ts';
import { keyOf, makeFolder, namesIn } from '../../system/files.ts';
import { readNotes } from '../notes/read.ts';
import { type Catalog, dayOf, type Facets, WASM_FILE } from '../../analysis/search/format.ts';
import { keepCacheOutOfGit, openCache, withCacheLock } from '../workspace/cache.ts';
import { program } from '../../system/program.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import { contentKeys } from '../catalog/digests.ts';
import type { Job } from '../threads/job.ts';
import { BUNDLE_FAMILY } from '../threads/tasks.ts';
import { bundleName, bundleNote, nameOf, type NoteText, readBundle, searchDir } from './bundle.ts';
import { type Levels, type StoredLevel, type Unit, updateLevels } from './levels.ts';
import { CLIENT_SOURCE } from './segments.ts';

export interface SearchIndex {
  units: Unit[];
  levels: Levels;
}

const EMPTY: SearchIndex = { units: [], levels: [] };

const levelsOf = ({ levels }: SearchIndex): StoredLevel[] => levels.filter((level) => level !== null);

export const foldersOf = (index: SearchIndex): string[] =>
  levelsOf(index).flatMap(({ segments, runs }) => [...segments, runs]);

const filesOf = (index: SearchIndex): string[] => [
  CLIENT_SOURCE,
  WASM_FILE,
  ...foldersOf(index),
  ...index.units.map(({ bundle }) => bundle),
];

const byId = (units: Unit[]): Map<string, Unit> => new Map(units.map((unit) => [unit.id, unit]));

/** Oldest first, like the families. */
const notesOf = (workspace: Workspace): NoteText[] =>
  readNotes(workspace)
    .map(({ slug, title, url, text }) => ({ id: slug, title, url, text }))
    .reverse();

async function updateIndex(job: Job, { families }: Archive): Promise<SearchIndex> {
  const { workspace } = job;
  const dir = searchDir(workspace);
  const cache = openCache<SearchIndex>(workspace, 'search');
  const present = new Set(namesIn(dir));
  const stored = cache.entries.get('index');
  const previous = stored && filesOf(stored).every((name) => present.has(name)) ? stored : EMPTY;

  const contentKey = contentKeys(workspace);
  const sessions = families.map((family) => ({ id: family.id, key: contentKey(family), family }));
  const notes = notesOf(workspace).map((note) => ({
    id: note.url,
    key: keyOf(note, rulesKey(workspace)),
    note,
  }));
  const wanted = [...sessions, ...notes].map(({ id, key }) => ({ id, bundle: bundleName(key) }));
  if (previous !== EMPTY && keyOf(wanted) === keyOf(previous.units.map(({ id, bundle }) => ({ id, bundle }))))
    return previous;

  keepCacheOutOfGit(workspace);
  makeFolder(dir);
  const isMissing = ({ key }: { key: string }): boolean => !present.has(bundleName(key));
  await Array.fromAsync(job.run(BUNDLE_FAMILY, sessions.filter(isMissing), 'Reading sessions'));
  for (const { key, note } of notes.filter(isMissing)) bundleNote(workspace, key, note);

  const before = byId(previous.units);
  const units = wanted.map(({ id, bundle }) => {
    const known = before.get(id);
    return known?.bundle === bundle ? known : { id, bundle, ...readBundle(workspace, bundle).facts };
  });
  const index = { units, levels: await updateLevels(job, previous.levels, before, byId(units)) };
  cache.entries.set('index', index);
  cache.save();
  const kept = new Set(filesOf(index));
  // A build writes its bundles without the lock, under a name that ends in a number until they are whole.
  for (const name of namesIn(dir))
    if (!kept.has(name) && !/\.bundle\.\d+$/.test(name))
      rmSync(join(dir, name), { recursive: true, force: true });
  return index;
}

/** Runs `work` on the index of `archive`, whose files nobody else changes meanwhile. */
export function withSearchIndex<Result>(
  job: Job,
  archive: Archive,
  work: (index: SearchIndex) => Result | Promise<Result>,
): Promise<Result> {
  return withCacheLock(job.workspace, 'search', async () => work(await updateIndex(job, archive)));
}

export const clientName = (): string => `pagefind-${nameOf(program().id)}.js`;

/** Gzipped. */
export function catalogOf(index: SearchIndex): Buffer {
  const firstRecords = new Map<string | undefined, number>();
  let next = 0;
  for (const { bundle, records } of levelsOf(index).flatMap(({ slots }) => slots)) {
    firstRecords.set(bundle, next);
    next += records;
  }
  const numbers = new Map<string, number>();
  const facets: Facets[] = [];
  const numberOf = (unit: Unit): number => {
    const key = JSON.stringify(unit.facets);
    if (!numbers.has(key)) numbers.set(key, facets.push(unit.facets) - 1);
    return numbers.get(key) as number;
  };
  const day = (time: number | undefined): number | null => (time === undefined ? null : dayOf(time));
  const catalog: Catalog = {
    client: clientName(),
    levels: levelsOf(index).map(({ records, segments, runs }) => ({ records, segments, runs })),
    facets,
    subjects: index.units
      .toReversed()
      .map((unit) => [
        numberOf(unit),
        day(unit.startedAt),
        day(unit.endedAt),
        firstRecords.get(unit.bundle) as number,
        unit.texts,
      ]),
  };
  return gzipSync(JSON.stringify(catalog));
}
