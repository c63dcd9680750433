import { jsonPieces } from '../../analysis/export/formats/json.ts';
import type { Selection } from '../../analysis/export/select.ts';
import type { DataLayout, ByteRange } from '../../ui/session/plan.ts';

/** `session.json`, and where each turn lies in it. */
export function sessionData(selection: Selection): { content: Uint8Array; layout: DataLayout } {
  const pieces = jsonPieces(selection);
  let size = 0;
  const spans = pieces.map((piece): ByteRange => ({ start: size, end: (size += Buffer.byteLength(piece)) }));
  const content = Buffer.allocUnsafe(size);
  for (const [index, piece] of pieces.entries()) content.write(piece, spans[index]!.start);
  // The pieces are the head, a separator and the text of each turn, and the tail.
  return { content, layout: { size, turns: spans.filter((_, index) => index > 0 && index % 2 === 0) } };
}
