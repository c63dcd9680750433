// Turns the keys of each record into the records of each key.
import { ENTRY_BYTES, LONGEST_STEP, type TableHead } from '../../analysis/search/common-keys.ts';
import { FIELDS, segmentOf } from '../../analysis/search/format.ts';
import type { SegmentContent } from '../../analysis/search/pagefind/write.ts';
import { mixHash } from '../../analysis/search/words.ts';
import type { RecordKeys } from './keys.ts';
import { codesOf, SPACE, Vocabulary, withRoom } from './vocabulary.ts';

/** A key is common once it is in so many of a level's records. */
const COMMON = 4;
/** About 20 KB once gzipped. */
const TABLE_BYTES = 40_000;
/** Bounds the memory of a Pagefind process. */
const SEGMENT_KEYS = 40_000;
/** More keys are worth a second process. */
const ONE_SEGMENT_KEYS = 8000;

export interface TableFile {
  first: string;
  bytes: Uint8Array;
}

/** The entries that lead over `distance` records. */
const entriesFor = (distance: number): number => Math.max(1, Math.ceil(distance / LONGEST_STEP));

export class Postings {
  readonly #vocabulary = new Vocabulary();
  readonly #records: { keys: Int32Array; fields: Uint8Array }[] = [];
  /** For each key: how many records have it, the last of them, and the entries of its list. */
  #counts = new Int32Array(0);
  #last = new Int32Array(0);
  #entries = new Int32Array(0);

  add({ keys: text, fields }: Pick<RecordKeys, 'keys' | 'fields'>): void {
    const most = this.#vocabulary.size + fields.length;
    const counts = (this.#counts = withRoom(this.#counts, most));
    const last = (this.#last = withRoom(this.#last, most));
    const entries = (this.#entries = withRoom(this.#entries, most));
    const record = this.#records.length;
    const codes = codesOf(text);
    const keys = new Int32Array(fields.length);
    for (let at = 0, start = 0, end = 0; at < keys.length; at++, start = ++end) {
      let hash = 0;
      while (end < codes.length && codes[end] !== SPACE) hash = mixHash(hash, codes[end++] as number);
      const key = (keys[at] = this.#vocabulary.numberOf(codes, start, end, hash));
      counts[key] = (counts[key] as number) + 1;
      entries[key] = (entries[key] as number) + entriesFor(record - (last[key] as number));
      last[key] = record;
    }
    this.#records.push({ keys, fields: new Uint8Array(fields) });
  }

  /** By their numbers. */
  #keys(): string[] {
    return this.#vocabulary.text().split(' ', this.#vocabulary.size);
  }

  #isCommon(key: number): boolean {
    return (this.#counts[key] as number) >= COMMON;
  }

  /** The rare keys, divided among segments. Each record has a cell for each field. */
  segments(): Omit<SegmentContent, 'name'>[] {
    const words = this.#keys();
    const rare = words.filter((_, key) => !this.#isCommon(key));
    // An even number, so that two cores finish together.
    const length = rare.length > ONE_SEGMENT_KEYS ? 2 * Math.ceil(rare.length / SEGMENT_KEYS / 2) : 1;
    const segments = Array.from({ length }, () => ({
      keys: [] as string[],
      counts: Array.from<number>({ length: this.#records.length * FIELDS.length }).fill(0),
    }));
    for (const [record, { keys, fields }] of this.#records.entries()) {
      const places: number[] = [];
      for (let at = 0; at < keys.length; at++) if (!this.#isCommon(keys[at] as number)) places.push(at);
      for (const field of FIELDS.keys()) {
        for (const at of places) {
          if (!((fields[at] as number) & (1 << field))) continue;
          const key = words[keys[at] as number] as string;
          const segment = segments[segmentOf(key, segments.length)] as (typeof segments)[number];
          segment.keys.push(key);
          (segment.counts[record * FIELDS.length + field] as number)++;
        }
      }
    }
    return segments;
  }

  /** The lists of the keys in `order`, one after another. */
  #lists(order: number[]): Uint8Array {
    const next = new Int32Array(this.#vocabulary.size).fill(-1);
    const last = new Int32Array(this.#vocabulary.size);
    let size = 0;
    for (const key of order) [next[key], size] = [size, size + (this.#entries[key] as number) * ENTRY_BYTES];
    const lists = new Uint8Array(size);
    for (const [record, { keys, fields }] of this.#records.entries()) {
      for (let at = 0; at < keys.length; at++) {
        const key = keys[at] as number;
        let to = next[key] as number;
        if (to < 0) continue;
        let step = record - (last[key] as number);
        for (; step > LONGEST_STEP; step -= LONGEST_STEP, to += ENTRY_BYTES) lists[to] = LONGEST_STEP;
        lists[to] = step;
        lists[to + 1] = fields[at] as number;
        next[key] = to + ENTRY_BYTES;
        last[key] = record;
      }
    }
    return lists;
  }

  /** The files of the table of common keys. */
  *tables(): Generator<TableFile> {
    const numbers = new Map<string, number>();
    this.#keys().forEach((key, number) => this.#isCommon(number) && numbers.set(key, number));
    const common = [...numbers.keys()].sort();
    const lists = this.#lists(common.map((key) => numbers.get(key) as number));
    let head: TableHead = [];
    let [start, end] = [0, 0];
    for (const [at, key] of common.entries()) {
      const bytes = (this.#entries[numbers.get(key) as number] as number) * ENTRY_BYTES;
      head.push([key, bytes]);
      end += bytes;
      if (end - start < TABLE_BYTES && at < common.length - 1) continue;
      const line = Buffer.from(`${JSON.stringify(head)}\n`);
      yield { first: head[0]?.[0] ?? '', bytes: Buffer.concat([line, lists.subarray(start, end)]) };
      [head, start] = [[], end];
    }
  }
}
