// Words as arrays of UTF-16 codes, which are quicker to step through than strings.

import { mixHash } from '../../analysis/search/words.ts';

export const SPACE = 32;
const FIRST_SIZE = 1 << 13;

/** The array itself if it has room for `size` items, or else a longer copy. */
export function withRoom<List extends Uint8Array | Uint16Array | Int32Array>(list: List, size: number): List {
  if (size <= list.length) return list;
  const longer = new (list.constructor as new (length: number) => List)(size * 2);
  longer.set(list);
  return longer;
}

let room = Buffer.alloc(0);

/** The next call overwrites them. */
export function codesOf(text: string): Uint16Array {
  if (room.length < 2 * text.length) room = Buffer.alloc(4 * text.length);
  room.write(text, 'utf16le');
  return new Uint16Array(room.buffer, 0, text.length);
}

/** The same as a `WordCursor` gives. */
export function hashOf(codes: Uint16Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = mixHash(hash, codes[at] as number);
  return hash;
}

function slotOf(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Numbers distinct words from 0. Unlike a Map, it makes no string for each of its millions of lookups. */
export class Vocabulary {
  size = 0;
  /** A hash table of each word's number plus one, at most half full. */
  #slots = new Int32Array(FIRST_SIZE);
  /** The words, each followed by a space; where each starts; and their hashes. */
  #codes = new Uint16Array(2 * FIRST_SIZE);
  #starts = new Int32Array(FIRST_SIZE / 2);
  #hashes = new Int32Array(FIRST_SIZE / 2);

  clear(): void {
    this.size = 0;
    this.#slots.fill(0);
  }

  numberOf(codes: Uint16Array, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = slotOf(hash) & mask; ; slot = (slot + 1) & mask) {
      const number = (slots[slot] as number) - 1;
      if (number < 0) return this.#add(slot, codes, start, end, hash);
      if (this.#hashes[number] !== hash) continue;
      const known = this.#codes;
      let from = this.#starts[number] as number;
      let at = start;
      while (at < end && codes[at] === known[from]) {
        at++;
        from++;
      }
      if (at === end && known[from] === SPACE) return number;
    }
  }

  /** All the words in the order of their numbers, each followed by a space. */
  text(): string {
    return Buffer.from(this.#codes.buffer, 0, 2 * (this.#starts[this.size] as number)).toString('utf16le');
  }

  #add(slot: number, codes: Uint16Array, start: number, end: number, hash: number): number {
    const number = this.size++;
    let to = this.#starts[number] as number;
    const known = (this.#codes = withRoom(this.#codes, to + end - start + 1));
    for (let at = start; at < end; at++) known[to++] = codes[at] as number;
    known[to] = SPACE;
    this.#slots[slot] = this.size;
    (this.#hashes = withRoom(this.#hashes, this.size))[number] = hash;
    (this.#starts = withRoom(this.#starts, this.size + 1))[this.size] = to + 1;
    if (this.size * 2 > this.#slots.length) this.#grow();
    return number;
  }

  #grow(): void {
    const slots = new Int32Array(this.#slots.length * 4);
    const mask = slots.length - 1;
    for (let number = 0; number < this.size; number++) {
      let slot = slotOf(this.#hashes[number] as number) & mask;
      while (slots[slot]) slot = (slot + 1) & mask;
      slots[slot] = number + 1;
    }
    this.#slots = slots;
  }
}
