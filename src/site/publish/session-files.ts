// Not part of Astro's bundle, whose copy of the journal's code would read every command and test run again.
import { settle } from '../../analysis/export/choices.ts';
import { writeDocument } from '../../analysis/export/formats/document.ts';
import { MARKDOWN } from '../../analysis/export/formats/sheet.ts';
import { select } from '../../analysis/export/select.ts';
import type { StoreReader } from '../../archive/catalog/reader.ts';
import { sessionUrl } from '../../model/anchor.ts';
import { encodePieces } from '../../system/files.ts';
import type { Backlink, OutputFile, Site } from '../../ui/frame/site-context.ts';
import { loadRenderer } from '../render/renderer.ts';
import { sessionData } from './session-data.ts';

/**
 * A session's files, with paths inside its folder. One at a time, so that a huge session's never pile up.
 * The downloads are the same as `export` writes by default.
 */
export async function* renderSession(
  site: Site,
  store: StoreReader,
  id: string,
  backlinks: Backlink[] = [],
): AsyncGenerator<OutputFile> {
  const { tree, journal } = store.session(id);
  const source = { tree, version: site.version, journalOf: () => journal };
  const { content, layout } = sessionData(select(source, settle({ format: 'json' })));
  yield { path: 'session.json', content };
  yield {
    path: 'session.md',
    content: encodePieces(writeDocument(select(source, settle()), MARKDOWN).pieces),
  };
  const { renderPage } = await loadRenderer();
  yield {
    path: 'index.html',
    content: await renderPage(sessionUrl(id), {
      site,
      store,
      layout,
      backlinks: backlinks.filter(({ session }) => session === id),
    }),
  };
}
