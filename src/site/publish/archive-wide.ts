// Stages the pages and data that are about the whole archive.
import { setImmediate } from 'node:timers/promises';
import type { StoreReader } from '../../archive/catalog/reader.ts';
import { tryRows } from '../../archive/components/load.ts';
import { stageFile, stageZipped } from '../../archive/leak-gate.ts';
import { rulesKey, type Workspace } from '../../archive/workspace/workspace.ts';
import { ZIPPED } from '../../model/zipped.ts';
import { allFinished } from '../../system/all-finished.ts';
import { hashOf, keyOf } from '../../system/files.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import { loadRenderer } from '../render/renderer.ts';
import type { Publication } from './publication.ts';

export async function stageArchive(
  workspace: Workspace,
  store: StoreReader,
  { site, base, pagesKey }: { site: Site; base: string; pagesKey: string },
  publication: Publication,
): Promise<void> {
  const { renderArchive } = await loadRenderer();
  tryRows(store.overview.rows, site.language);
  const zipping: Promise<void>[] = [];
  try {
    for (const file of await renderArchive(site, store, base)) {
      const isDeferred = 'write' in file;
      const key = keyOf(rulesKey(workspace), isDeferred ? [pagesKey, file.key] : hashOf(file.content));
      if (!publication.needs([file.path], key)) continue;
      const made = isDeferred ? { path: file.path, content: await file.write() } : file;
      if (file.path.endsWith(ZIPPED)) zipping.push(stageZipped(workspace, publication.stagingDir, made));
      else stageFile(workspace, publication.stagingDir, made);
      // Avoids an unhandled rejection; the error is thrown below.
      zipping.at(-1)?.catch(() => {});
      // Pagefind's processes may wait for this thread to feed them.
      await setImmediate();
    }
  } finally {
    await allFinished(zipping);
  }
}
