// The archive into a site. Everything here is a function of the store, the settings and the program.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Digest } from '../../analysis/digest/digest.ts';
import type { Archive } from '../../archive/catalog/archive.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { StoreReader } from '../../archive/catalog/reader.ts';
import { compileComponents } from '../../archive/components/compile.ts';
import { loadComponents } from '../../archive/components/load.ts';
import { keyOf } from '../../system/files.ts';
import { loadNotes } from '../../archive/notes/load.ts';
import { withLock } from '../../system/lock.ts';
import { program } from '../../system/program.ts';
import { redactorOf, rulesKey } from '../../archive/workspace/workspace.ts';
import { allFinished } from '../../system/all-finished.ts';
import { contentKeys, updateDigests } from '../../archive/catalog/digests.ts';
import type { Job } from '../../archive/threads/job.ts';
import { backlinksOf } from '../notes/backlinks.ts';
import { stageArchive } from './archive-wide.ts';
import { LOCK, type Publication, SiteFolder } from './publication.ts';
import { drawFrame } from '../render/frame.ts';
import { publishSearch } from './search.ts';
import { refuseLeak } from '../../archive/leak-gate.ts';
import { describeSite, stageStaticFiles } from './static-files.ts';
import { PUBLISH_FAMILY } from './tasks.ts';

export interface SiteOptions {
  outDir: string;
  /** Starts and ends with a slash. */
  base: string;
  search: boolean;
  /** Encrypts the site. */
  passphrase?: string;
}

export interface SiteReport {
  /** False when the site was already up to date. */
  changed: boolean;
}

const foldersOf = ({ members }: Family): string[] => members.map(({ id }) => `sessions/${id}`);

async function publish(
  job: Job,
  archive: Archive,
  { base, search }: SiteOptions,
  publication: Publication,
): Promise<SiteReport> {
  const { workspace } = job;
  const { stagingDir, sealing } = publication;
  await job.expect(PUBLISH_FAMILY);
  const notes = await loadNotes(workspace);
  const features = { hasSearch: search, isEncrypted: Boolean(sealing) };
  const { site, files } = describeSite(archive, features, notes, await compileComponents(workspace));
  const leak = redactorOf(workspace).findLeak(site.title);
  refuseLeak(leak && { kind: leak.kind }, 'The setting `title`');
  const pagesKey = keyOf(program().id, site);
  const contentKey = contentKeys(workspace);
  const siteKey = keyOf(
    pagesKey,
    base,
    rulesKey(workspace),
    archive.families.map(contentKey),
    files.map(({ path }) => path),
    notes.map(({ slug, source }) => [slug, source]),
  );

  if (publication.isCurrent(siteKey)) return { changed: false };

  await loadComponents(workspace, site.components?.key);
  stageStaticFiles(publication, files);
  using notePages =
    notes.length > 0
      ? (await import('../notes/publish.ts')).startNotes(archive, site, notes, publication)
      : undefined;
  const backlinks = backlinksOf(archive, notes);
  const outdated = archive.families
    .map((family) => ({ family, key: contentKey(family), backlinks: backlinks(family) }))
    .filter(({ family, key }) =>
      publication.needs(foldersOf(family), keyOf(pagesKey, key, backlinks(family))),
    );
  const published = new Map<string, Digest[]>();
  // After a removal no page is outdated, and the index need not wait for Astro to load.
  if (outdated.length > 0) {
    const shared = { site, frame: await drawFrame(site), stagingDir, sealing };
    const inputs = outdated.map((own) => ({ ...own, ...shared }));
    for await (const [{ key }, digests] of job.run(PUBLISH_FAMILY, inputs, 'Writing sessions'))
      published.set(key, digests);
  }

  async function stageOverview(): Promise<void> {
    // The index gets a head start, so that another thread has it before this one is busy.
    await setImmediate();
    const store = new StoreReader(workspace, archive.families, await updateDigests(job, archive, published));
    await stageArchive(workspace, store, { site, base, pagesKey }, publication);
  }
  await allFinished([search && publishSearch(job, archive, publication), stageOverview()]);
  await notePages?.finish();
  await publication.commit(siteKey, base);
  return { changed: true };
}

async function publishInto(job: Job, archive: Archive, options: SiteOptions): Promise<SiteReport> {
  const { outDir, passphrase } = options;
  using folder = new SiteFolder(outDir);
  if (passphrase === undefined) return await publish(job, archive, options, folder);
  const { openEncrypted } = await import('../encryption/publication.ts');
  using encrypted = await openEncrypted(folder, archive, outDir, passphrase);
  return await publish(job, archive, options, encrypted);
}

export function buildSite(job: Job, archive: Archive, options: SiteOptions): Promise<SiteReport> {
  const onWait = (): void => job.reporter.info(`Waiting for another build into ${options.outDir}`);
  return withLock(join(options.outDir, LOCK), () => publishInto(job, archive, options), onWait);
}
