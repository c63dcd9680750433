// A record's distinct keys and its runs. Every indexed character passes here.
import {
  FAILURE_KEY,
  fieldBit,
  fieldsOf,
  FILTER_FIELDS,
  type Passage,
} from '../../analysis/search/format.ts';
import { pairRow, RUN_ROWS, setBit, startHash, tripleRow } from '../../analysis/search/runs.ts';
import {
  fold,
  joinKana,
  keyOfWord,
  languageSuffix,
  LONGEST_KEY,
  partsOf,
  WordCursor,
} from '../../analysis/search/words.ts';
import { Vocabulary, withRoom } from './vocabulary.ts';

export interface RecordKeys {
  /** Parted by spaces. */
  keys: string;
  /** For each key, the fields that it is listed under. */
  fields: Uint8Array;
  runs: Uint8Array;
}

/** Bounds the memory of a thread. */
const MOST_WORDS = 300_000;

let room = new Uint16Array(0);

/** Quicker to step through than a string. The next call overwrites them. */
export function codesOf(text: string): Uint16Array {
  room = withRoom(room, text.length);
  Buffer.from(room.buffer).write(text, 'utf16le');
  return room.subarray(0, text.length);
}

/** Gathers the fields of numbered things, and gives them up in the order in which they first came. */
class Tally {
  #fields = new Uint8Array(0);
  #seen: number[] = [];

  add(number: number, fields: number): void {
    if (number >= this.#fields.length) this.#fields = withRoom(this.#fields, number + 1);
    const had = this.#fields[number] as number;
    if (had === 0) this.#seen.push(number);
    this.#fields[number] = had | fields;
  }

  drain(take: (number: number, fields: number) => void): void {
    for (const number of this.#seen) {
      take(number, this.#fields[number] as number);
      this.#fields[number] = 0;
    }
    this.#seen = [];
  }
}

/** Serves many records, so that a word's keys are worked out once. */
class Collector {
  /** As they are written. */
  readonly words = new Vocabulary();
  readonly #keysByWord: number[][] = [];
  readonly #keys: string[] = [];
  readonly #keyNumbers = new Map<string, number>();
  readonly #wordTally = new Tally();
  readonly #keyTally = new Tally();

  #numberOf(key: string): number {
    let number = this.#keyNumbers.get(key);
    if (number === undefined) this.#keyNumbers.set(key, (number = this.#keys.push(key) - 1));
    return number;
  }

  #learnNewWords(): void {
    while (this.#keysByWord.length < this.words.size) {
      const word = this.words.word(this.#keysByWord.length);
      this.#keysByWord.push([keyOfWord(word), ...partsOf(word)].map((key) => this.#numberOf(key)));
    }
  }

  #read(text: string, fields: number, runs: Uint8Array): void {
    const codes = codesOf(text);
    const { words } = this;
    const tally = this.#wordTally;
    // One more than a key holds, which tells that the word is longer.
    const add = (start: number, end: number): void =>
      tally.add(words.numberOf(codes, start, Math.min(end, start + LONGEST_KEY + 1)), fields);
    let previousHash = 0;
    let earlierHash = 0;
    let previousSolo = -1;
    for (const cursor = new WordCursor(codes); cursor.next();) {
      const { start, end, hash, solo } = cursor;
      const lastStart = startHash(codes, start, end);
      setBit(runs, pairRow(previousHash, lastStart));
      setBit(runs, tripleRow(earlierHash, previousHash, lastStart));
      setBit(runs, tripleRow(earlierHash, previousHash, ~hash));
      earlierHash = previousHash;
      previousHash = hash;
      if (solo && previousSolo >= 0) add(previousSolo, end);
      previousSolo = solo && cursor.soloFollows ? start : -1;
      if (cursor.signFollows) add(start, end + languageSuffix(text, end).length);
      add(start, end);
    }
  }

  collect(passages: Passage[]): RecordKeys {
    const runs = new Uint8Array(RUN_ROWS / 8);
    for (const passage of passages) {
      if (passage.failed === 'here') this.#keyTally.add(this.#numberOf(FAILURE_KEY), fieldBit('failed'));
      this.#read(joinKana(fold(passage.text)), fieldsOf(passage), runs);
    }
    this.#learnNewWords();
    this.#wordTally.drain((word, fields) => {
      for (const key of this.#keysByWord[word] as number[]) this.#keyTally.add(key, fields);
    });
    const keys: string[] = [];
    const listed: number[] = [];
    this.#keyTally.drain((key, fields) => {
      keys.push(this.#keys[key] as string);
      listed.push((fields & -fields) | (fields & FILTER_FIELDS));
    });
    return { keys: keys.join(' '), fields: new Uint8Array(listed), runs };
  }
}

let collector: Collector | undefined;

export function keysOf(passages: Passage[]): RecordKeys {
  if (!collector || collector.words.size > MOST_WORDS) collector = new Collector();
  return collector.collect(passages);
}
