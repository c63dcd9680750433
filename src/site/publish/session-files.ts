import { settle } from '../../analysis/export/choices.ts';
import { writeDocument } from '../../analysis/export/formats/document.ts';
import { MARKDOWN } from '../../analysis/export/formats/sheet.ts';
import { select } from '../../analysis/export/select.ts';
import { encodePieces } from '../../system/files.ts';
import type { OutputFile, SessionInput, Site } from '../../ui/frame/site-context.ts';
import { sessionBody } from '../../ui/session/site-page.tsx';
import { type Frame, framed } from '../render/frame.ts';
import { sessionData } from './session-data.ts';

/**
 * A session's files, with paths inside its folder. One at a time, so that a huge session's never pile up.
 * The downloads are the same as `export` writes by default.
 */
export function* renderSession(site: Site, frame: Frame, input: SessionInput): Generator<OutputFile> {
  const { tree, journal } = input;
  const source = { tree, version: site.version, journalOf: () => journal };
  const { content, layout } = sessionData(select(source, settle({ format: 'json' })));
  yield { path: 'session.json', content };
  yield {
    path: 'session.md',
    content: encodePieces(writeDocument(select(source, settle()), MARKDOWN).pieces).bytes,
  };
  const body = sessionBody(site, '../../', input, layout);
  yield { path: 'index.html', content: encodePieces(framed(frame, tree.session.title, body)).bytes };
}
