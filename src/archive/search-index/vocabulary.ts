const FIRST_SIZE = 1 << 12;

/** The array itself if it has room for `size` items, or else a longer copy. */
export function withRoom<List extends Uint8Array | Uint16Array | Int32Array>(list: List, size: number): List {
  if (size <= list.length) return list;
  const longer = new (list.constructor as new (length: number) => List)(size * 2);
  longer.set(list);
  return longer;
}

function hashOf(codes: Uint16Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (codes[at] as number), 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

/** Numbers distinct words from 0. Unlike a Map it needs no string for each of the millions that it is asked. */
export class Vocabulary {
  size = 0;
  /** A hash table of each word's number plus one, at most half full. */
  #slots = new Int32Array(FIRST_SIZE);
  /** The words one after another, and where each starts. */
  #codes = new Uint16Array(FIRST_SIZE);
  #starts = new Int32Array(FIRST_SIZE);

  numberOf(codes: Uint16Array, start: number, end: number): number {
    const slots = this.#slots;
    const known = this.#codes;
    const starts = this.#starts;
    const mask = slots.length - 1;
    for (let slot = hashOf(codes, start, end) & mask; ; slot = (slot + 1) & mask) {
      const number = (slots[slot] as number) - 1;
      if (number < 0) return this.#add(slot, codes.subarray(start, end));
      let from = starts[number] as number;
      if ((starts[number + 1] as number) - from !== end - start) continue;
      let at = start;
      while (at < end && codes[at] === known[from++]) at++;
      if (at === end) return number;
    }
  }

  word(number: number): string {
    const codes = this.#codes.subarray(this.#starts[number], this.#starts[number + 1]);
    return Reflect.apply(String.fromCharCode, undefined, codes) as string;
  }

  #add(slot: number, word: Uint16Array): number {
    const start = this.#starts[this.size] as number;
    this.#codes = withRoom(this.#codes, start + word.length);
    this.#codes.set(word, start);
    this.#slots[slot] = ++this.size;
    this.#starts = withRoom(this.#starts, this.size + 1);
    this.#starts[this.size] = start + word.length;
    if (this.size * 2 > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  #grow(): void {
    const slots = new Int32Array(this.#slots.length * 4);
    const mask = slots.length - 1;
    for (let number = 0; number < this.size; number++) {
      let slot =
        hashOf(this.#codes, this.#starts[number] as number, this.#starts[number + 1] as number) & mask;
      while (slots[slot]) slot = (slot + 1) & mask;
      slots[slot] = number + 1;
    }
    this.#slots = slots;
  }
}
