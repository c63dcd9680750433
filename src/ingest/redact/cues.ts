// Finds any of many strings in one pass, several times faster than an expression that lists them.
import type { CuedRule, Finder } from './span.ts';

export const CUE_LENGTH = 4;

/** Keeps five bits of each of the last four characters, which drops the difference of case. */
const roll = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & 0xfffff;

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let at = 0; at < CUE_LENGTH; at++) hash = roll(hash, text.charCodeAt(start + at));
  return hash;
}

/** Calls `visit` wherever one of the cues may start. The caller checks whether it really does. */
export function cueScanner(
  cues: string[],
): (text: string, visit: (at: number, hash: number) => void) => void {
  const bits = new Int32Array(1 << 15);
  for (const hash of cues.map((cue) => hashAt(cue, 0))) bits[hash >> 5]! |= 1 << hash;
  return (text, visit) => scan(bits, text, visit);
}

/**
 * Bytes are read faster than a string, and keep all bits that the hash takes.
 * The buffer is shared, so `visit` must not start another scan.
 */
const block = Buffer.alloc(16_384);
const hits = new Int32Array(block.length);

/** A loop without calls, which V8 makes much the fastest. Returns the number of `hits`. */
function findHits(bits: Int32Array, length: number): number {
  let count = 0;
  let hash = roll(roll(roll(0, block[0]!), block[1]!), block[2]!);
  for (let end = CUE_LENGTH - 1; end < length; end++) {
    hash = roll(hash, block[end]!);
    if (bits[hash >> 5]! & (1 << hash)) hits[count++] = end - CUE_LENGTH + 1;
  }
  return count;
}

function scan(bits: Int32Array, text: string, visit: (at: number, hash: number) => void): void {
  for (let from = 0; from + CUE_LENGTH <= text.length; from += block.length - CUE_LENGTH + 1) {
    const count = findHits(bits, block.write(text.slice(from, from + block.length), 'latin1'));
    for (let hit = 0; hit < count; hit++) visit(from + hits[hit]!, hashAt(text, from + hits[hit]!));
  }
}

function standsAt(cue: string, text: string, at: number): boolean {
  for (let index = cue.length - 1; index >= 0; index--) {
    const code = text.charCodeAt(at + index);
    if ((code >= 65 && code <= 90 ? code + 32 : code) !== cue.charCodeAt(index)) return false;
  }
  return true;
}

export function cuedFinder(rules: CuedRule[]): Finder {
  const scanCues = cueScanner(rules.flatMap((rule) => rule.cues));
  const byHash = Map.groupBy(
    rules.flatMap((rule) => rule.cues.map((cue) => ({ cue, rule }))),
    ({ cue }) => hashAt(cue, 0),
  );
  return (text, spans) => {
    let resumeAt: Map<CuedRule, number> | undefined;
    scanCues(text, (at, hash) => {
      for (const { cue, rule } of byHash.get(hash) ?? []) {
        if (!standsAt(cue, text, at) || at < (resumeAt?.get(rule) ?? 0)) continue;
        const end = rule.find(text, at, spans);
        if (end !== undefined) (resumeAt ??= new Map()).set(rule, end);
      }
    });
  };
}
