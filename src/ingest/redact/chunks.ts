// Finds the long unbroken stretches of a text, in which alone a token or a generated key can stand.
import type { Finder, Span } from './span.ts';

export type ChunkRule = (text: string, start: number, end: number, spans: Span[]) => void;

const RUN_LENGTH = 20;

function asciiTable(members: RegExp): Uint8Array {
  const table = new Uint8Array(0x10000);
  for (let code = 0; code < 128; code++) table[code] = Number(members.test(String.fromCharCode(code)));
  return table;
}
const IN_RUN = asciiTable(/[\w+-]/);
const IN_CHUNK = asciiTable(/[\w.:/+=-]/);

const isIn = (table: Uint8Array, code: number): boolean => table[code] === 1;

/** Long names in code are many. Tokens are told from most of them by a digit, or by many capitals. */
function mayHoldToken(text: string, start: number, end: number): boolean {
  let capitals = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if ((code >= 48 && code <= 57) || (code >= 65 && code <= 90 && ++capitals > 4)) return true;
  }
  return false;
}

/** Reads backwards from every twentieth character, so most of an ordinary text is never looked at. */
function scan(rules: ChunkRule[], text: string, spans: Span[]): void {
  const { length } = text;
  for (let probe = RUN_LENGTH - 1; probe < length;) {
    let start = probe;
    while (start > probe - RUN_LENGTH && isIn(IN_RUN, text.charCodeAt(start))) start--;
    if (start > probe - RUN_LENGTH) {
      probe = start + RUN_LENGTH;
      continue;
    }
    let end = probe;
    while (start >= 0 && isIn(IN_CHUNK, text.charCodeAt(start))) start--;
    while (end < length && isIn(IN_CHUNK, text.charCodeAt(end))) end++;
    if (mayHoldToken(text, start + 1, end)) for (const rule of rules) rule(text, start + 1, end, spans);
    probe = end + RUN_LENGTH;
  }
}

export const chunkFinder =
  (rules: ChunkRule[]): Finder =>
  (text, spans) =>
    scan(rules, text, spans);
