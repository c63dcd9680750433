// The rows of the table of runs that a record must have if it holds some text of a query.
import { compoundRows, signRows, type VisitRow } from './joins.ts';
import { pairRow, startHash, tripleRow } from './runs.ts';
import { WordCursor } from './words.ts';

export interface Word {
  start: number;
  end: number;
  /** Of the whole text, with its words in lower case. */
  codes: Uint16Array;
  hash: number;
  solo: boolean;
}

interface Row {
  row: number;
  /** Of the text that it stands for. The longest is likely to be the rarest. */
  length: number;
}

/** Each row costs a download. */
const MOST_ROWS_ACROSS = 6;
const MOST_ROWS_OF_JOINS = 6;

const rarestFirst = (rows: Row[]): number[] => rows.sort((a, b) => b.length - a.length).map(({ row }) => row);

export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  const codes = Uint16Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
  for (const cursor = new WordCursor(codes); cursor.next();) words.push({ ...cursor, codes });
  return words;
}

/** For words in a row, whatever parts them. If they are `open`, the last may go on. */
export function rowsOfRuns(words: Word[], open: boolean): number[] {
  const rows = words.flatMap(({ codes, start, end, hash }, index): Row[] => {
    const [earlier, previous] = [words[index - 2], words[index - 1]];
    if (!previous) return [];
    const begun = { row: pairRow(previous.hash, startHash(codes, start, end)), length: end - previous.start };
    if (open && index === words.length - 1) return [begun];
    const triple = earlier && {
      row: tripleRow(earlier.hash, previous.hash, hash),
      length: end - earlier.start,
    };
    return [{ ...begun, row: pairRow(previous.hash, ~hash) }, begun].concat(triple ?? []);
  });
  return rarestFirst(rows);
}

/** For words whose signs must stand as they are written. */
export function rowsOfSigns(words: Word[]): number[] {
  const rows: Row[] = [];
  const visit: VisitRow = (row, length) => rows.push({ row, length });
  for (const [at, { codes, start, end }] of words.entries()) {
    const previous = words[at - 1];
    if (previous) compoundRows(previous.hash, previous.end, codes, start, end, visit);
    else signRows(codes, start, end, visit);
  }
  return rarestFirst(rows).slice(0, MOST_ROWS_OF_JOINS);
}

/** The row of the pair that two terms make where one follows the other. */
export function jointRow(first: string, second: string): number {
  const words = wordsIn(`${first} ${second}`);
  const at = words.findIndex(({ start }) => start > first.length);
  return rowsOfRuns(words.slice(at - 1, at + 1), true)[0] as number;
}

/** For terms that stand in a row. */
export const rowsAcross = (texts: string[]): number[] =>
  rowsOfRuns(wordsIn(texts.join(' ')), false).slice(0, MOST_ROWS_ACROSS);
