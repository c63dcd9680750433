// What the browser exports from: the site's own files.
import type { Exportable } from '../../analysis/export/export.ts';
import type { Source } from '../../analysis/export/select.ts';
import { subtrees } from '../../model/walk.ts';
import { siteUrl } from '../frame/client/page.ts';
import { fetchSessionData, fetchTree, ownId } from '../session/client/data.ts';

/** The session whose page this is. */
export async function fetchSource(): Promise<Source> {
  const id = ownId();
  const tree = await fetchTree(id);
  const all = await Promise.all(subtrees(tree).map(({ session }) => fetchSessionData(session.id)));
  const journals = new Map(all.map(({ session, journal }) => [session.id, journal]));
  return {
    tree,
    siteUrl: new URL(siteUrl(''), location.href).href,
    version: (await fetchSessionData(id)).version,
    journalOf: ({ session }) => journals.get(session.id),
  };
}

/** A `draft` is for its size alone, and skips the slow highlighting. */
export const exportable = (source: Source, draft: boolean = false): Exportable => ({
  ...source,
  writeHtml: async (selection) => (await import('./html.ts')).writeHtmlInBrowser(selection, draft),
});
