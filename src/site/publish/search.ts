// Copies the index from the cache into the site. Its text passed the leak gate when it was bundled.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Archive } from '../../archive/catalog/archive.ts';
import { hashOf, makeFolder } from '../../system/files.ts';
import { CATALOG_FILE, INDEX_FOLDER, textFile, WASM_FILE } from '../../analysis/search/format.ts';
import type { Job } from '../../archive/threads/job.ts';
import type { Publication } from './publication.ts';
import { readBundle, searchDir } from '../../archive/search-index/bundle.ts';
import { catalogOf, clientName, foldersOf, withSearchIndex } from '../../archive/search-index/update.ts';
import { CLIENT_SOURCE } from '../../archive/search-index/segments.ts';

export function publishSearch(job: Job, archive: Archive, publication: Publication): Promise<void> {
  const needs = (path: string, key: string): boolean => publication.needs([`${INDEX_FOLDER}/${path}`], key);
  const staged = (path: string): string => join(publication.stagingDir, INDEX_FOLDER, path);
  const copy = (source: string, path: string): void => {
    if (needs(path, clientName()))
      cpSync(join(searchDir(job.workspace), source), staged(path), { recursive: true });
  };

  return withSearchIndex(job, archive, (index) => {
    makeFolder(staged('text'));
    copy(CLIENT_SOURCE, clientName());
    for (const path of [WASM_FILE, ...foldersOf(index)]) copy(path, path);
    for (const { bundle, texts } of index.units) {
      // A text is named by its content, so any key will do.
      const missing = new Set(texts.filter((name) => needs(textFile(name), '-')));
      for (const { name, text } of missing.size > 0 ? readBundle(job.workspace, bundle).records : [])
        if (missing.has(name)) writeFileSync(staged(textFile(name)), text);
    }
    // Last, so that it never names a file that is not there yet.
    const catalog = catalogOf(index);
    if (needs(CATALOG_FILE, hashOf(catalog))) writeFileSync(staged(CATALOG_FILE), catalog);
  });
}
