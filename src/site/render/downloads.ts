import { encodePieces } from '../../system/files.ts';
import { settle } from '../../analysis/export/choices.ts';
import { writeDocument } from '../../analysis/export/formats/document.ts';
import { jsonPieces } from '../../analysis/export/formats/json.ts';
import { MARKDOWN } from '../../analysis/export/formats/sheet.ts';
import { select, type Source } from '../../analysis/export/select.ts';

/** The files beside every session's page: the same as `export` writes by default. */
export function* downloadsOf(source: Source): Generator<{ path: string; content: Uint8Array }> {
  yield {
    path: 'session.md',
    content: encodePieces(writeDocument(select(source, settle()), MARKDOWN).pieces),
  };
  yield {
    path: 'session.json',
    content: encodePieces(jsonPieces(select(source, settle({ format: 'json' })))),
  };
}
