// Finds the long unbroken stretches of a text, in which alone a token or a generated key can stand.
import { sieveOf } from './sieve.ts';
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

/** For two bytes at once: 1 if both may be in a run. */
const PAIR_IN_RUN = new Uint8Array(0x10000);
for (let first = 0; first < 128; first++)
  if (IN_RUN[first]) PAIR_IN_RUN.set(IN_RUN.subarray(0, 128), first << 8);

/** Takes four bytes at a time. Wherever a run starts, it fills four such groups. */
const sieveRuns = sieveOf(RUN_LENGTH, (bytes, length, hits) => {
  let count = 0;
  for (let at = 0, filled = 0; at + 4 <= length; at += 4) {
    const group = bytes.getInt32(at, true);
    filled = (filled + 1) & -(PAIR_IN_RUN[group & 0xffff]! & PAIR_IN_RUN[group >>> 16]!);
    hits[count] = at;
    count += (3 - filled) >>> 31;
  }
  return count;
});

function startOf(members: Uint8Array, text: string, at: number): number {
  while (at > 0 && isIn(members, text.charCodeAt(at - 1))) at--;
  return at;
}

function endOf(members: Uint8Array, text: string, at: number): number {
  while (at < text.length && isIn(members, text.charCodeAt(at))) at++;
  return at;
}

function scan(rules: ChunkRule[], text: string, spans: Span[]): void {
  let end = 0;
  sieveRuns(text, (at) => {
    if (at < end || !isIn(IN_RUN, text.charCodeAt(at))) return;
    const runStart = startOf(IN_RUN, text, at);
    end = endOf(IN_RUN, text, at);
    if (end - runStart < RUN_LENGTH) return;
    const start = startOf(IN_CHUNK, text, runStart);
    end = endOf(IN_CHUNK, text, end);
    if (mayHoldToken(text, start, end)) for (const rule of rules) rule(text, start, end, spans);
  });
}

export const chunkFinder =
  (rules: ChunkRule[]): Finder =>
  (text, spans) =>
    scan(rules, text, spans);
