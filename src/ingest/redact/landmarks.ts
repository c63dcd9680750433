// Finds a few exact strings in a long text, and looks at only every fourth place.
import { sieveOf } from './sieve.ts';

const STRIDE = 4;
/** Wherever a string of this length stands, three of its characters follow a place that is looked at. */
const SHORTEST = STRIDE + 2;

const slotOf = (fourBytes: number): number => Math.imul(fourBytes << 8, 0x9e3779b1) >>> 18;

/** `landmarks` are ASCII. One may be reported twice. */
export function landmarkFinder(
  landmarks: string[],
): (text: string, visit: (at: number, landmark: string) => void) => void {
  const parts = landmarks.flatMap((landmark) =>
    Array.from({ length: STRIDE }, (_, offset) => ({
      landmark,
      offset,
      text: landmark.slice(offset, offset + 3),
    })),
  );
  const isPart = new Uint8Array(1 << 14);
  for (const { text } of parts) isPart[slotOf(Buffer.from(text).readUIntLE(0, 3))] = 1;
  const byFirst = Map.groupBy(parts, ({ text }) => text.charCodeAt(0));
  const sieve = sieveOf(SHORTEST, (bytes, length, hits) => {
    let count = 0;
    for (let at = 0; at + 3 <= length; at += STRIDE) {
      hits[count] = at;
      count += isPart[slotOf(bytes.getInt32(at, true))]!;
    }
    return count;
  });
  return (text, visit) =>
    sieve(text, (at) => {
      for (const { landmark, offset } of byFirst.get(text.charCodeAt(at)) ?? [])
        if (at >= offset && text.startsWith(landmark, at - offset)) visit(at - offset, landmark);
    });
}
