// Finds any of many strings in one pass, several times faster than an expression that lists them.
import { type Sieve, sieveOf } from './sieve.ts';
import type { CuedRule, Finder } from './span.ts';

export const CUE_LENGTH = 4;

/** Takes five bits of each character, which drops the difference of case. */
const hashOf = (fourBytes: number): number => Math.imul(fourBytes & 0x1f1f1f1f, 0x9e3779b1) >>> 16;

function hashAt(text: string, start: number): number {
  let fourBytes = 0;
  for (let at = 0; at < CUE_LENGTH; at++) fourBytes |= (text.charCodeAt(start + at) & 0xff) << (8 * at);
  return hashOf(fourBytes);
}

/** Visits wherever one of the cues may start. The caller checks whether it really does. */
export function cueSieve(cues: string[]): Sieve {
  const isCue = new Uint8Array(1 << 16);
  for (const cue of cues) isCue[hashAt(cue, 0)] = 1;
  return sieveOf(CUE_LENGTH, (bytes, length, hits) => markCues(isCue, bytes, length, hits));
}

function markCues(isCue: Uint8Array, bytes: DataView, length: number, hits: Int32Array): number {
  let count = 0;
  for (let at = 0; at + CUE_LENGTH <= length; at++)
    if (isCue[hashOf(bytes.getInt32(at, true))]) hits[count++] = at;
  return count;
}

function standsAt(cue: string, text: string, at: number): boolean {
  for (let index = cue.length - 1; index >= 0; index--) {
    const code = text.charCodeAt(at + index);
    if ((code >= 65 && code <= 90 ? code + 32 : code) !== cue.charCodeAt(index)) return false;
  }
  return true;
}

export function cuedFinder(rules: CuedRule[]): Finder {
  const scanCues = cueSieve(rules.flatMap((rule) => rule.cues));
  const byHash = Map.groupBy(
    rules.flatMap((rule) => rule.cues.map((cue) => ({ cue, rule }))),
    ({ cue }) => hashAt(cue, 0),
  );
  return (text, spans) => {
    let resumeAt: Map<CuedRule, number> | undefined;
    scanCues(text, (at) => {
      for (const { cue, rule } of byHash.get(hashAt(text, at)) ?? []) {
        if (!standsAt(cue, text, at) || at < (resumeAt?.get(rule) ?? 0)) continue;
        const end = rule.find(text, at, spans);
        if (end !== undefined) (resumeAt ??= new Map()).set(rule, end);
      }
    });
  };
}
