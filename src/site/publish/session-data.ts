import { jsonPieces } from '../../analysis/export/formats/json.ts';
import type { Selection } from '../../analysis/export/select.ts';
import type { DataLayout, ByteRange } from '../../ui/session/plan.ts';

const byteLength = (texts: string[]): number => texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);

/** `session.json`, and where each turn lies in it. */
export function sessionData(selection: Selection): { content: Uint8Array; layout: DataLayout } {
  const pieces = jsonPieces(selection);
  let size = 0;
  const spans = pieces.map((piece): ByteRange => ({ start: size, end: (size += byteLength(piece)) }));
  const content = Buffer.allocUnsafe(size);
  let written = 0;
  for (const text of pieces.flat()) written += content.write(text, written);
  // The pieces are the head, a separator and the text of each turn, and the tail.
  return { content, layout: { size, turns: spans.filter((_, index) => index > 0 && index % 2 === 0) } };
}
