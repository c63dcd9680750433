// The search index in the cache: a function of the archive and the notes, brought up to date on demand.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../catalog/archive.ts';
import { keyOf, makeFolder, namesIn } from '../../system/files.ts';
import { loadNotes } from '../notes/load.ts';
import { keepCacheOutOfGit, openCache, withCacheLock } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import { contentKeys } from '../catalog/digests.ts';
import type { Job } from '../threads/job.ts';
import { BUNDLE_FAMILY } from '../threads/tasks.ts';
import { bundleName, searchDir } from './bundle-file.ts';
import { bundleNote, type NoteText } from './bundle.ts';
import { updateLevels } from './levels.ts';
import { copiesOf, type SearchIndex } from './published.ts';

const EMPTY: SearchIndex = { bundles: [], levels: [] };

const filesOf = (index: SearchIndex): string[] => [...copiesOf(index), ...index.bundles];

/** Oldest first, like the families. */
const notesOf = async (workspace: Workspace): Promise<NoteText[]> =>
  (await loadNotes(workspace))
    .map(({ slug, title, url, text, data: { author, date } }) => ({
      id: slug,
      title,
      url,
      text,
      author,
      date,
    }))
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
  const notes = (await notesOf(workspace)).map((note) => ({
    id: note.url,
    key: keyOf(note, rulesKey(workspace)),
    note,
  }));
  const wanted = [...sessions, ...notes].map(({ id, key }) => ({ id, bundle: bundleName(key) }));
  const bundles = wanted.map(({ bundle }) => bundle);
  if (previous !== EMPTY && bundles.join() === previous.bundles.join()) return previous;

  keepCacheOutOfGit(workspace);
  makeFolder(dir);
  const isMissing = ({ key }: { key: string }): boolean => !present.has(bundleName(key));
  await Array.fromAsync(job.run(BUNDLE_FAMILY, sessions.filter(isMissing), 'Reading sessions'));
  for (const { key, note } of notes.filter(isMissing)) bundleNote(workspace, key, note);

  const index = { bundles, levels: await updateLevels(job, previous.levels, wanted) };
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
