// A record's distinct words. Pagefind's cost is per word fed, so it gets each only once.
import {
  bucketOf,
  BUCKETS,
  FAILURE_KEY,
  fieldBit,
  FIELDS,
  fieldsOf,
  KEY_END,
  type Passage,
  FILTER_FIELDS,
  spell,
} from './format.ts';
import { RUN_ROWS, pairRow, setBit, startHash, tripleRow } from './runs.ts';
import { fold, keyOfWord, languageSuffix, partsOf, WordCursor } from './words.ts';

export interface PackedKeys {
  /** A line for each bucket and field, of spelt keys that each end in a space. ASCII. */
  bytes: Uint8Array;
  /** Where each bucket's lines start, and where the last one's end. */
  starts: number[];
}

export interface RecordKeys {
  keys: PackedKeys;
  count: number;
  runs: Uint8Array;
}

const SLOT_BITS = 14;
const decoder = new TextDecoder();

/** Most words are repeats, and this tells so without making a string of them. It may forget, but never errs. */
class RecentWords {
  readonly #words = [''];
  readonly #numbers = new Int32Array(2 ** SLOT_BITS);
  readonly #fields = new Uint8Array(2 ** SLOT_BITS);

  /** The word, if it is new to any of the fields. */
  take(text: string, start: number, end: number, hash: number, fields: number): string | undefined {
    const slot = Math.imul(hash ^ (text.charCodeAt(start) << 20), 0x9e3779b1) >>> (32 - SLOT_BITS);
    const known = this.#words[this.#numbers[slot] as number] as string;
    let at = known.length === end - start ? start : Infinity;
    while (at < end && text.charCodeAt(at) === known.charCodeAt(at - start)) at++;
    if (at !== end) {
      const word = text.slice(start, end);
      this.#numbers[slot] = this.#words.push(word) - 1;
      this.#fields[slot] = fields;
      return word;
    }
    const had = this.#fields[slot] as number;
    this.#fields[slot] = had | fields;
    return (had & fields) === fields ? undefined : known;
  }
}

interface Collection {
  fieldsByKey: Map<string, number>;
  recent: RecentWords;
  runs: Uint8Array;
}

function collect({ fieldsByKey, recent, runs }: Collection, text: string, fields: number): void {
  const add = (key: string): void => {
    const had = fieldsByKey.get(key) ?? 0;
    if ((had & fields) !== fields) fieldsByKey.set(key, had | fields);
  };
  let previousHash = 0;
  let earlierHash = 0;
  let previousSolo = -1;
  for (const cursor = new WordCursor(text); cursor.next();) {
    const { start, end, hash, solo } = cursor;
    const lastStart = startHash(text, start, end);
    setBit(runs, pairRow(previousHash, lastStart));
    setBit(runs, tripleRow(earlierHash, previousHash, lastStart));
    setBit(runs, tripleRow(earlierHash, previousHash, ~hash));
    earlierHash = previousHash;
    previousHash = hash;
    if (solo && previousSolo >= 0) add(text.slice(previousSolo, end));
    previousSolo = solo && cursor.soloFollows ? start : -1;

    const suffix = languageSuffix(text, end);
    if (suffix) add(keyOfWord(text.slice(start, end) + suffix));
    const word = recent.take(text, start, end, hash, fields);
    if (word === undefined) continue;
    const key = keyOfWord(word);
    add(key);
    if (key !== word) partsOf(word).forEach(add);
  }
}

function pack(lines: string[]): PackedKeys {
  const starts = [0];
  let size = 0;
  for (const [index, line] of lines.entries()) {
    size += line.length + 1;
    if ((index + 1) % FIELDS.length === 0) starts.push(size);
  }
  return { bytes: new TextEncoder().encode(lines.join('\n')), starts };
}

/** The lines of the buckets from `first` up to `end`. */
export const linesIn = ({ bytes, starts }: PackedKeys, first: number, end: number): string[] =>
  decoder.decode(bytes.subarray(starts[first], (starts[end] as number) - 1)).split('\n');

export function keysOf(passages: Passage[]): RecordKeys {
  const runs = new Uint8Array(RUN_ROWS / 8);
  const fieldsByKey = new Map<string, number>();
  const collection = { fieldsByKey, recent: new RecentWords(), runs };
  for (const passage of passages) {
    if (passage.failed === 'here') fieldsByKey.set(FAILURE_KEY, fieldBit('failed'));
    collect(collection, fold(passage.text), fieldsOf(passage));
  }

  const lines = Array.from({ length: BUCKETS * FIELDS.length }, () => '');
  let count = 0;
  for (const [key, fields] of fieldsByKey) {
    const spelt = `${spell(key)}${KEY_END} `;
    const firstLine = bucketOf(key) * FIELDS.length;
    const listed = (fields & -fields) | (fields & FILTER_FIELDS);
    for (let bits = listed; bits > 0; bits &= bits - 1, count++)
      lines[firstLine + 31 - Math.clz32(bits & -bits)] += spelt;
  }
  return { keys: pack(lines), count, runs };
}
