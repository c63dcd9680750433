// Where two texts have the same code, however each is broken into lines.
import { append } from '../journal/work.ts';

/** Indexes, from the first line to the one after the last. */
export type LineSpan = [from: number, to: number];

/** The fewest whole lines of each text that hold the same code. */
export interface Pairing {
  written: LineSpan;
  code: LineSpan;
}

const HEAD_LENGTH = 8;
/** Text that starts this many lines of a file tells nothing, and trying each place would take long. */
const MOST_PLACES = 200;
const MOST_REWRAPPED_LINES = 200;

/** The first characters from a line on, which no wrapping changes. */
function headAt(keys: string[], index: number): string {
  let head = '';
  while (head.length < HEAD_LENGTH && index < keys.length) head += keys[index++];
  return head.slice(0, HEAD_LENGTH);
}

function pairingAt(written: string[], from: number, code: string[], at: number): Pairing | undefined {
  let [writtenEnd, codeEnd] = [from, at];
  // What one side has beyond the other.
  let [left, right]: (string | undefined)[] = ['', ''];
  while (writtenEnd - from + codeEnd - at < MOST_REWRAPPED_LINES) {
    if (left === '') left = written[writtenEnd++];
    if (right === '') right = code[codeEnd++];
    if (left === undefined || right === undefined) break;
    if (left === right) return { written: [from, writtenEnd], code: [at, codeEnd] };
    if (left.startsWith(right)) [left, right] = [left.slice(right.length), ''];
    else if (right.startsWith(left)) [left, right] = ['', right.slice(left.length)];
    else break;
  }
  return undefined;
}

/** Takes squeezed lines, none of them empty. A run is pairings that follow each other in both texts. */
export function runFinder(code: string[]): (written: string[]) => Pairing[][] {
  const places = new Map<string, number[]>();
  for (const [index, key] of code.entries()) {
    append(places, headAt(code, index), index);
    if (key.length < HEAD_LENGTH && index < code.length - 1) append(places, key, index);
  }
  return (written) => {
    const runs: Pairing[][] = [];
    const paired = new Set<number>();
    for (const [from, key] of written.entries()) {
      const starts = [headAt(written, from), key].flatMap((head) => {
        const found = places.get(head) ?? [];
        return found.length > MOST_PLACES
          ? found.filter((at) => code[at] === key).slice(0, MOST_PLACES)
          : found;
      });
      for (const at of starts) {
        const run: Pairing[] = [];
        let next = paired.has(from * code.length + at) ? undefined : pairingAt(written, from, code, at);
        for (; next; next = pairingAt(written, next.written[1], code, next.code[1])) {
          paired.add(next.written[0] * code.length + next.code[0]);
          run.push(next);
        }
        if (run.length > 0) runs.push(run);
      }
    }
    return runs;
  };
}
