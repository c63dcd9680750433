import { settle } from '../../analysis/export/choices.ts';
import { writeDocument } from '../../analysis/export/formats/document.ts';
import { jsonPieces } from '../../analysis/export/formats/json.ts';
import { MARKDOWN } from '../../analysis/export/formats/sheet.ts';
import { select, type Source } from '../../analysis/export/select.ts';
import { sessionUrl } from '../../model/anchor.ts';
import { encodePieces } from '../../system/files.ts';
import type { OutputFile, SessionInput, Site } from '../../ui/frame/site-context.ts';
import type { DataLayout, Span } from '../../ui/session/plan.ts';
import { renderPage } from './render-page.ts';

/** `pieces` are the head, then a separator and a turn for each turn, then the tail. */
export function layoutOf(pieces: string[]): DataLayout {
  let size = 0;
  const spans = pieces.map((piece): Span => ({ start: size, end: (size += Buffer.byteLength(piece)) }));
  return { size, turns: spans.filter((_, index) => index > 0 && index % 2 === 0) };
}

function dataOf(source: Source): { content: Uint8Array; layout: DataLayout } {
  const pieces = jsonPieces(select(source, settle({ format: 'json' })));
  return { content: encodePieces(pieces), layout: layoutOf(pieces) };
}

/**
 * A session's files, with paths inside its folder. One at a time, so that a huge session's never pile up.
 * The downloads are the same as `export` writes by default.
 */
export async function* renderSession(site: Site, session: SessionInput): AsyncGenerator<OutputFile> {
  const { tree, journal } = session;
  const source = { tree, version: site.version, journalOf: () => journal };
  const { content, layout } = dataOf(source);
  yield { path: 'session.json', content };
  yield { path: 'session.md', content: encodePieces(writeDocument(select(source, settle()), MARKDOWN).pieces) };
  yield { path: 'index.html', content: await renderPage(sessionUrl(tree.session.id), { site, session, layout }) };
}
