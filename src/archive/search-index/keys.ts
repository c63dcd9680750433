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
  languageSuffix,
  LONGEST_KEY,
  withPartsApart,
  WordCursor,
} from '../../analysis/search/words.ts';
import { codesOf, SPACE, Vocabulary, withRoom } from './vocabulary.ts';

export interface RecordKeys {
  /** Each followed by a space. */
  keys: string;
  /** For each key, the fields that it is listed under. */
  fields: Uint8Array;
  runs: Uint8Array;
}

const TAB = 9;

/** Distinct words, and the fields that each is in. */
class WordFields {
  readonly words = new Vocabulary();
  fields = new Uint8Array(0);
  readonly #longest: number;

  /** Longer words are cut. */
  constructor(longest: number) {
    this.#longest = longest;
  }

  add(codes: Uint16Array, start: number, end: number, fields: number): void {
    const number = this.words.numberOf(codes, start, Math.min(end, start + this.#longest));
    if (number === this.fields.length) this.fields = withRoom(this.fields, number + 1);
    this.fields[number] = (this.fields[number] as number) | fields;
  }
}

/** `text` is folded. */
function readWords(text: string, fields: number, words: WordFields, runs: Uint8Array): void {
  const codes = codesOf(text);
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
    if (solo && previousSolo >= 0) words.add(codes, previousSolo, end, fields);
    previousSolo = solo && cursor.soloFollows ? start : -1;
    if (cursor.signFollows) words.add(codes, start, end + languageSuffix(text, end).length, fields);
    words.add(codes, start, end, fields);
  }
}

/** Each word in lower case, and its parts. All are converted at once, which is far quicker than one by one. */
function keysOfWords({ words, fields }: WordFields): WordFields {
  const keys = new WordFields(LONGEST_KEY);
  const written = words.text();
  const codes = codesOf(`${written}${withPartsApart(written, '\t')}`.toLowerCase());
  for (let at = 0, start = 0, word = 0; at < codes.length; at++) {
    if (codes[at] !== SPACE && codes[at] !== TAB) continue;
    keys.add(codes, start, at, fields[word % words.size] as number);
    start = at + 1;
    if (codes[at] === SPACE) word++;
  }
  return keys;
}

export function keysOf(passages: Passage[]): RecordKeys {
  // One character more tells that a word is too long to have parts.
  const words = new WordFields(LONGEST_KEY + 1);
  const runs = new Uint8Array(RUN_ROWS / 8);
  for (const passage of passages) {
    if (passage.failed === 'here') words.add(codesOf(FAILURE_KEY), 0, FAILURE_KEY.length, fieldBit('failed'));
    readWords(joinKana(fold(passage.text)), fieldsOf(passage), words, runs);
  }
  const keys = keysOfWords(words);
  // A key is listed under the best of its fields, and those that a filter can ask for.
  const fields = keys.fields
    .subarray(0, keys.words.size)
    .map((bits) => (bits & -bits) | (bits & FILTER_FIELDS));
  return { keys: keys.words.text(), fields, runs };
}
