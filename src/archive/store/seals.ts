// Tells what somebody changed by hand in a stored file, so that no import undoes it unnoticed.
import { crc32 } from 'node:zlib';
import type { StoredDocument } from './format.ts';
import { linesOf } from './parts.ts';

/** Stands for the header among turn numbers. */
export const HEADER = 0;

export const sealOf = (lines: (string | Uint8Array)[]): string =>
  lines.reduce<number>((sum, line) => crc32(line, sum), 0).toString(36);

/**
 * The numbers of the turns that were changed or deleted. Formatting is no change. Git may pair a line with
 * the seal from the other side of a conflict, so the seals of all `sides` count.
 */
export function editsIn({ session, turns, parts, seals }: StoredDocument, sides: StoredDocument[]): number[] {
  const actual = new Map(
    turns.map((turn) => [turn.number, sealOf(parts ? linesOf(turn) : [JSON.stringify(turn)])]),
  );
  actual.set(HEADER, sealOf([JSON.stringify(session)]));
  return Object.keys(seals ?? {})
    .map(Number)
    .filter(
      (number) => !actual.has(number) || !sides.some((side) => side.seals?.[number] === actual.get(number)),
    );
}
