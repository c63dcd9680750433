// The signs that a word is joined by, as more bits in the table of runs. Without them, a search for `user_name` or
// `--user` would read every record that has those common words anywhere.
import { pairRow } from './runs.ts';
import { mixHash } from './words.ts';

/** The signs that belong to the word after them, as in `--force` and `.env`. */
export const LEADING_SIGNS = '-.@$#';

/** A join has a bit for each of these lengths of what follows it, so it is also found while that is being typed. */
const LENGTHS = (1 << 2) | (1 << 3) | (1 << 4) | (1 << 6);

/** `length` is how much of what follows the join the row stands for. */
export type VisitRow = (row: number, length: number) => void;

const [SPACE, SLASH, BACKSLASH] = [32, 47, 92];

const IS_LEADING = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(LEADING_SIGNS.includes(String.fromCharCode(code))),
);

/** `left` is a hash of what the codes from `start` to `end` are joined to. */
function joinRows(left: number, codes: Uint16Array, start: number, end: number, visit: VisitRow): void {
  let hash = left;
  for (let length = 1; LENGTHS >> length > 0 && start + length <= end; length++) {
    hash = mixHash(hash, codes[start + length - 1] as number);
    if (LENGTHS & (1 << length)) visit(pairRow(hash, length), length);
  }
}

/** Of a word that only signs part from the previous one, which has the hash `previous` and ends at `from`. */
export function compoundRows(
  previous: number,
  from: number,
  codes: Uint16Array,
  start: number,
  end: number,
  visit: VisitRow,
): void {
  let sign = 0;
  for (let at = from; at < start; at++) if ((sign = codes[at] as number) <= SPACE) return;
  // Either slash will do.
  if (sign > 0) joinRows(mixHash(previous, sign === BACKSLASH ? SLASH : sign), codes, start, end, visit);
}

/** Of a word after a leading sign, and then after two: `brute-force` is far more common than `--force`. */
export function signRows(codes: Uint16Array, start: number, end: number, visit: VisitRow): void {
  const sign = start > 0 ? (codes[start - 1] as number) : 0;
  if (sign >= IS_LEADING.length || !IS_LEADING[sign]) return;
  joinRows(~sign, codes, start, end, visit);
  if (start > 1 && codes[start - 2] === sign) joinRows(~(sign << 8), codes, start, end, visit);
}
