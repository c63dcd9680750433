import { jsonPieces } from '../../analysis/export/formats/json.ts';
import type { Selection } from '../../analysis/export/select.ts';
import { encodePieces } from '../../system/files.ts';
import type { ByteRange, DataLayout } from '../../ui/session/plan.ts';

/** `session.json`, and where each turn lies in it. */
export function sessionData(selection: Selection): { content: Uint8Array; layout: DataLayout } {
  const pieces = jsonPieces(selection);
  const { bytes, ends } = encodePieces(pieces.flat());
  let texts = 0;
  const spans = pieces.map(({ length }): ByteRange => ({
    start: ends[texts - 1] ?? 0,
    end: ends[(texts += length) - 1]!,
  }));
  // The pieces are the head, a separator and the text of each turn, and the tail.
  return {
    content: bytes,
    layout: { size: bytes.length, turns: spans.filter((_, index) => index > 0 && index % 2 === 0) },
  };
}
