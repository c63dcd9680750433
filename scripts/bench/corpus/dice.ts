import { hash } from 'node:crypto';

/** Random choices that follow from a seed alone. */
export class Dice {
  #state: number;

  constructor(seed: string) {
    this.#state = hash('sha256', seed, 'buffer').readUInt32LE() || 1;
  }

  /** From 0 up to, but not including, 1. Marsaglia's xorshift. */
  #next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.#next() * limit);
  }

  chance(share: number): boolean {
    return this.#next() < share;
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** A count around `median` with a long tail, as sizes in real logs have. Log-logistic, and at least 1. */
  around(median: number, most: number, tail: number = 0.45): number {
    const draw = this.#next();
    return Math.max(1, Math.min(most, Math.round(median * (draw / (1 - draw)) ** tail)));
  }
}

export const many = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);
