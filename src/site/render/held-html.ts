// Finished HTML is encoded at once and stands in its page as a mark. As strings, the megabytes of a
// session would be copied by each step that wraps them, and by the garbage collector in between.
import type { Held, HtmlHolder } from '../../ui/session/held.ts';

/** Log text cannot forge it, because its `<` is always escaped. */
const MARK_START = '<!--held ';
const MARK_END = '-->';

export class HeldHtml implements HtmlHolder {
  readonly #pieces: (Uint8Array | undefined)[] = [];

  hold(html: string): Held {
    const piece = Buffer.from(html);
    return { html: MARK_START + (this.#pieces.push(piece) - 1) + MARK_END, size: piece.length };
  }

  /** The page with each mark replaced by its HTML. */
  fill(encoded: Uint8Array): Uint8Array {
    const page = Buffer.from(encoded.buffer, encoded.byteOffset, encoded.length);
    const filled: Uint8Array[] = [];
    let from = 0;
    for (let start; (start = page.indexOf(MARK_START, from)) >= 0;) {
      const end = page.indexOf(MARK_END, start);
      const number = Number(page.toString('latin1', start + MARK_START.length, end));
      filled.push(page.subarray(from, start), this.#pieces[number] as Uint8Array);
      this.#pieces[number] = undefined;
      from = end + MARK_END.length;
    }
    return Buffer.concat([...filled, page.subarray(from)]);
  }
}
