// The stored form of a session. Users keep these files for years: a change here needs a new version
// and a migration, and test/archive/store/fixtures must go on opening.
import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import { encodePieces } from '../../system/files.ts';
import { type RedactedSession, type Session, sessionHeaderSchema } from '../../model/session.ts';
import { withTopic } from '../../model/topic-upgrade.ts';
import { turnSchema } from '../../model/turn.ts';

export const STORE_FORMAT = 1;

export const storedSessionSchema = z.object({
  format: z.literal(STORE_FORMAT),
  session: sessionHeaderSchema,
  turns: z.array(turnSchema),
});

const HEADER_KEYS = sessionHeaderSchema.keyof().options;

/** One line for the header and one for each turn, so that git shows a grown session as added lines. */
export function serializeSession(session: RedactedSession): Uint8Array {
  const header = JSON.stringify(Object.fromEntries(HEADER_KEYS.map((key) => [key, session[key]])));
  const turns = session.turns.flatMap((turn, index) => [index > 0 ? ',\n' : '\n', JSON.stringify(turn)]);
  return encodePieces([`{"format":${STORE_FORMAT},"session":${header},"turns":[`, ...turns, '\n]}\n']);
}

export function refuseNewerFormat(data: unknown, file: string): void {
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format !== 'number' || format <= STORE_FORMAT) return;
  throw new UserError(
    `${file} was written by a newer Sessionbook (store format ${format}; this one reads up to ${STORE_FORMAT}). ` +
      'Upgrade Sessionbook. The store has not been changed.',
  );
}

const join = ({ session, turns }: z.infer<typeof storedSessionSchema>): Session => ({
  ...session,
  turns: turns.map((turn) => ({ ...turn, entries: turn.entries.map(withTopic) })),
});

/** For a file that has passed `checkSession`, or that this program wrote. */
export const parseSession = (text: string): RedactedSession => join(JSON.parse(text)) as RedactedSession;

/** For a file from anywhere. The cause of damage never quotes the file. */
export function checkSession(text: string, file: string): { session: Session } | { damage: string } {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return {
      damage: /^<{7} /m.test(text) ? 'it holds an unresolved merge conflict' : 'it is not valid JSON',
    };
  }
  refuseNewerFormat(data, file);
  const { error } = storedSessionSchema.safeParse(data);
  if (error)
    return {
      damage: `it does not match the store format at ${error.issues[0]?.path.join('.') || 'the top'}`,
    };
  // Not the parser's copy, which reorders keys: writing a session back must not change its bytes.
  return { session: join(data as z.infer<typeof storedSessionSchema>) };
}
