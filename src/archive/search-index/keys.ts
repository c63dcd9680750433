// A record's distinct keys and its runs. Every indexed character passes here.
import {
  FAILURE_KEY,
  fieldBit,
  fieldsOf,
  FILTER_FIELDS,
  type Passage,
} from '../../analysis/search/format.ts';
import { compoundRows, signRows } from '../../analysis/search/joins.ts';
import { pairRow, RUN_ROWS, setBit, startHash, tripleRow } from '../../analysis/search/runs.ts';
import {
  endOfPart,
  fold,
  joinKana,
  languageSuffix,
  LONGEST_KEY,
  WordCursor,
} from '../../analysis/search/words.ts';
import { codesOf, hashOf, Vocabulary, withRoom } from './vocabulary.ts';

export interface RecordKeys {
  /** Each followed by a space. */
  keys: string;
  /** For each key, the fields that it is listed under. */
  fields: Uint8Array;
  runs: Uint8Array;
}

/** One record's at a time, because making room anew for each is slow. */
const keys = new Vocabulary();
let fieldsOfKeys = new Uint8Array(0);
const runs = new Uint8Array(RUN_ROWS / 8);

const setRow = (row: number): void => setBit(runs, row);

function addKey(codes: Uint16Array, start: number, end: number, hash: number, fields: number): void {
  const number = keys.numberOf(codes, start, end, hash);
  if (number === fieldsOfKeys.length) fieldsOfKeys = withRoom(fieldsOfKeys, number + 1);
  fieldsOfKeys[number] = (fieldsOfKeys[number] as number) | fields;
}

function addStretch(codes: Uint16Array, start: number, end: number, fields: number): void {
  const cut = Math.min(end, start + LONGEST_KEY);
  addKey(codes, start, cut, hashOf(codes, start, cut), fields);
}

/** `text` is folded. */
function readWords(text: string, fields: number): void {
  const codes = codesOf(text);
  // These filters match whole words only.
  const partFields = fields & ~(fieldBit('file') | fieldBit('cmd'));
  let previousHash = 0;
  let previousEnd = 0;
  let earlierHash = 0;
  let soloStart = -1;
  let soloEnd = -1;
  for (const cursor = new WordCursor(codes); cursor.next();) {
    const { start, end, hash } = cursor;
    const lastStart = startHash(codes, start, end);
    setRow(pairRow(previousHash, lastStart));
    setRow(pairRow(previousHash, ~hash));
    setRow(tripleRow(earlierHash, previousHash, hash));
    compoundRows(previousHash, previousEnd, codes, start, end, setRow);
    signRows(codes, start, end, setRow);
    earlierHash = previousHash;
    previousHash = hash;
    previousEnd = end;

    const isWhole = end - start <= LONGEST_KEY;
    if (isWhole) addKey(codes, start, end, hash, fields);
    else addStretch(codes, start, end, fields);
    if (cursor.solo) {
      if (start === soloEnd) addStretch(codes, soloStart, end, fields);
      [soloStart, soloEnd] = [start, end];
    }
    const signsEnd = end + languageSuffix(text, end).length;
    if (signsEnd > end) addStretch(codes, start, signsEnd, fields);
    // A long word with a digit is likelier data than a name.
    if (!cursor.mayHaveParts || (!isWhole && /\d/.test(text.slice(start, end)))) continue;
    for (let from = start, to; from < end; from = to) {
      addStretch(codes, from, (to = endOfPart(text, from, end)), partFields);
      // The tail from each part on, whose start finds any run of parts, in whatever case it is typed.
      if (from > start && to < end) addStretch(codes, from, end, partFields);
      if (signsEnd > end) addStretch(codes, from, signsEnd, partFields);
    }
  }
}

export function keysOf(passages: Passage[]): RecordKeys {
  keys.clear();
  fieldsOfKeys.fill(0);
  runs.fill(0);
  for (const passage of passages) {
    if (passage.failed === 'here')
      addStretch(codesOf(FAILURE_KEY), 0, FAILURE_KEY.length, fieldBit('failed'));
    readWords(joinKana(fold(passage.text)), fieldsOf(passage));
  }
  // A key is listed under the best of its fields, and those that a filter can ask for.
  const fields = fieldsOfKeys.subarray(0, keys.size).map((bits) => (bits & -bits) | (bits & FILTER_FIELDS));
  return { keys: keys.text(), fields, runs: runs.slice() };
}
