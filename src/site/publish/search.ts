// Copies the index from the cache into the site. Its text passed the leak gate when it was bundled.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOG_FILE, INDEX_FOLDER } from '../../analysis/search/format.ts';
import type { Archive } from '../../archive/catalog/archive.ts';
import { searchDir } from '../../archive/search-index/bundle-file.ts';
import { catalogOf, copiesOf, packsOf } from '../../archive/search-index/published.ts';
import { withSearchIndex } from '../../archive/search-index/update.ts';
import type { Job } from '../../archive/threads/job.ts';
import { hashOf, makeFolder } from '../../system/files.ts';
import { codeKey } from '../../system/program.ts';
import type { Publication } from './publication.ts';

export function publishSearch(job: Job, archive: Archive, publication: Publication): Promise<void> {
  const { workspace } = job;
  const needs = (path: string, key: string): boolean => publication.needs([`${INDEX_FOLDER}/${path}`], key);
  const staged = (path: string): string => join(publication.stagingDir, INDEX_FOLDER, path);

  return withSearchIndex(job, archive, (index) => {
    makeFolder(staged('text'));
    for (const path of copiesOf(index))
      if (needs(path, codeKey('search')))
        cpSync(join(searchDir(workspace), path), staged(path), { recursive: true });
    // A pack is named by its content, so any key will do.
    for (const [path, make] of packsOf(workspace, index))
      if (needs(path, '-')) writeFileSync(staged(path), make());
    // Last, so that it never names a file that is not there yet.
    const catalog = catalogOf(index);
    if (needs(CATALOG_FILE, hashOf(catalog))) writeFileSync(staged(CATALOG_FILE), catalog);
  });
}
