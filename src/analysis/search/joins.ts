// What a word or part is joined to, as more bits in the table of runs. Without them, a search for `getUserName`,
// `user_name` or `--user` would read every record that has those common words anywhere.
import { pairRow } from './runs.ts';
import { mixHash } from './words.ts';

/** The signs that belong to the word after them, as in `--force` and `.env`. */
export const LEADING_SIGNS = '-.@$#';

/** A join has a bit for each of these lengths of what follows it, so it is also found while that is being typed. */
const LENGTHS = (1 << 2) | (1 << 3) | (1 << 4) | (1 << 6);

/** `length` is how much of what follows the join the row stands for. */
export type VisitRow = (row: number, length: number) => void;

/** For each of `signs`, its own code. Either slash will do. */
function tableOf(signs: string): Uint8Array {
  const table = new Uint8Array(128);
  for (const sign of signs) table[sign.charCodeAt(0)] = (sign === '\\' ? '/' : sign).charCodeAt(0);
  return table;
}

const LEADING = tableOf(LEADING_SIGNS);
const JOINING = tableOf(`${LEADING_SIGNS}_:/\\`);

function signBefore(table: Uint8Array, codes: Uint16Array, at: number): number {
  const code = at > 0 ? (codes[at - 1] as number) : 0;
  return code < table.length ? (table[code] as number) : 0;
}

/** `left` is a hash of what the codes from `start` to `end` are joined to. */
export function joinRows(
  left: number,
  codes: Uint16Array,
  start: number,
  end: number,
  visit: VisitRow,
): void {
  let hash = left;
  for (let length = 1; LENGTHS >> length > 0 && start + length <= end; length++) {
    hash = mixHash(hash, codes[start + length - 1] as number);
    if (LENGTHS & (1 << length)) visit(pairRow(hash, length), length);
  }
}

/** Of a word that a sign joins to the previous one, whose hash is `previous`. */
export function compoundRows(
  previous: number,
  codes: Uint16Array,
  start: number,
  end: number,
  visit: VisitRow,
): void {
  const sign = signBefore(JOINING, codes, start);
  if (sign > 0) joinRows(mixHash(previous, sign), codes, start, end, visit);
}

/** Of a word after a leading sign, and then after two: `brute-force` is far more common than `--force`. */
export function signRows(codes: Uint16Array, start: number, end: number, visit: VisitRow): void {
  const sign = signBefore(LEADING, codes, start);
  if (sign === 0) return;
  joinRows(~sign, codes, start, end, visit);
  if (signBefore(LEADING, codes, start - 1) === sign) joinRows(~(sign << 8), codes, start, end, visit);
}
