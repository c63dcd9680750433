// The stored form of a session. Users keep these files for years: a change here needs a new version
// and a migration, and test/archive/store/fixtures must go on opening.
import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import { type RedactedSession, sessionHeaderSchema } from '../../model/session.ts';
import { type Turn, turnSchema } from '../../model/turn.ts';
import { cutIntoParts, linesOf, MOST_BYTES, type Part } from './parts.ts';
import { HEADER, sealOf } from './seals.ts';

export const STORE_FORMAT = 2;

/** Format 1 is format 2 without `parts` and `seals`. */
export const storedSessionSchema = z.object({
  format: z.literal([1, STORE_FORMAT]),
  session: sessionHeaderSchema.omit({ absorbs: true }),
  turns: z.array(turnSchema).describe('Empty when `parts` hold them'),
  parts: z
    .array(z.string().regex(/^[0-9a-f]{16}\.jsonl$/))
    .optional()
    .describe(
      'Files in the folder <id>.parts. Joined, they have a line for each turn, followed by one for each of its entries, and after a step one for each of its blocks',
    ),
  seals: z
    .record(z.string(), z.string())
    .optional()
    .describe(
      'Checksums that show an edit by hand: of the header under 0, and of each turn under its number',
    ),
});
export type StoredDocument = z.infer<typeof storedSessionSchema>;

export interface EncodedSession {
  bytes: Uint8Array;
  parts: Part[];
}

const HEADER_KEYS = storedSessionSchema.shape.session.keyof().options;
const SEAL_BYTES = 24;
const SEPARATOR = Buffer.from(',\n');
const NEWLINE = Buffer.from('\n');

/** Undefined if they are too large for one file. */
function lineForEach(turns: Turn[]): Buffer[] | undefined {
  const lines: Buffer[] = [];
  let size = 0;
  try {
    for (const turn of turns) {
      lines.push(Buffer.from(JSON.stringify(turn)));
      size += lines.at(-1)!.length + SEAL_BYTES;
      if (size > MOST_BYTES) return undefined;
    }
    return lines;
  } catch (error) {
    // One turn can be longer than any string.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/**
 * A line for the header and for each turn and seal, so that git shows a grown session as added lines, and
 * merges changes to different turns. What was `edited` by hand keeps a broken seal.
 */
export function encodeSession(session: RedactedSession, edited: number[] = []): EncodedSession {
  const header = JSON.stringify(Object.fromEntries(HEADER_KEYS.map((key) => [key, session[key]])));
  const inline = lineForEach(session.turns);
  const lines = inline?.map((line) => [line]) ?? session.turns.map(linesOf);
  const parts = cutIntoParts(inline ? [] : lines.flat());

  const seals: Record<number, string> = { [HEADER]: sealOf([header]) };
  for (const [index, { number }] of session.turns.entries()) seals[number] = sealOf(lines[index]!);
  for (const number of edited) seals[number] = 'edited';
  const listed = (value: object): string => JSON.stringify(value, null, 1).replaceAll(' ', '');
  const bytes = Buffer.concat([
    Buffer.from(`{"format":${STORE_FORMAT},"session":${header},"turns":[`),
    ...(inline ?? []).flatMap((line, index) => [index > 0 ? SEPARATOR : NEWLINE, line]),
    Buffer.from(
      `\n],${inline ? '' : `"parts":${listed(parts.map(({ name }) => name))},`}"seals":${listed(seals)}}\n`,
    ),
  ]);
  return { bytes, parts };
}

export function refuseNewerFormat(data: unknown, file: string): void {
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format !== 'number' || format <= STORE_FORMAT) return;
  throw new UserError(
    `${file} was written by a newer Sessionbook (store format ${format}; this one reads up to ${STORE_FORMAT}). ` +
      'Upgrade Sessionbook. The store has not been changed.',
  );
}
