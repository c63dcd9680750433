import { partFile } from '../../ui/session/paginate.tsx';
import { downloadsOf } from './downloads.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { OutputFile, SessionInput, Site } from '../../ui/frame/site-context.ts';
import { HeldHtml } from './held-html.ts';
import { renderPage } from './render-page.ts';

/** A session's files, with paths inside its folder. One at a time, so that a huge session's never pile up. */
export async function* renderSession(site: Site, session: SessionInput): AsyncGenerator<OutputFile> {
  const folder = sessionUrl(session.tree.session.id);
  const held = new HeldHtml();
  // The first page finds out what does not fit on it.
  const parts: string[] = [];
  yield { path: 'index.html', content: held.fill(await renderPage(folder, { site, session, held, parts })) };
  for (let number = 2; parts.length > 0; number++) {
    const path = partFile(number);
    yield {
      path,
      content: held.fill(await renderPage(folder + path, { site, session, part: parts.shift() })),
    };
  }
  yield* downloadsOf({ tree: session.tree, version: site.version, journalOf: () => session.journal });
}
