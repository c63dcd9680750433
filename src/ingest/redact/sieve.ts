// Finds the few places of a text that are worth a closer look. Bytes are read far faster than a string.

/**
 * Writes the places into `hits` and returns their number. It sees the low byte of each character, so it may mark
 * too much. V8 makes such a loop much the fastest if it has no calls.
 */
export type MarkHits = (bytes: DataView, length: number, hits: Int32Array) => number;

/** Its buffers are shared, so `visit` must not use the same sieve. */
export type Sieve = (text: string, visit: (at: number) => void) => void;

const BLOCK = 16_384;

/** `width` is how many characters `mark` must see together. */
export function sieveOf(width: number, mark: MarkHits): Sieve {
  const block = Buffer.alloc(BLOCK);
  const bytes = new DataView(block.buffer);
  const hits = new Int32Array(BLOCK);
  return (text, visit) => {
    for (let from = 0; from + width <= text.length; from += BLOCK - width + 1) {
      const count = mark(bytes, block.write(text.slice(from, from + BLOCK), 'latin1'), hits);
      for (let hit = 0; hit < count; hit++) visit(from + hits[hit]!);
    }
  };
}
