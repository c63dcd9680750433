// Every query that is run on OpenCode's database. It holds credentials too, so they name only the
// tables `session`, `message` and `part`, and read what was said only for the sessions asked for.
import type { DatabaseSync } from 'node:sqlite';
import { messageOf } from '../../../model/errors.ts';
import { keyOf } from '../../../system/files.ts';
import type { Kin } from '../families.ts';
import { asNumber, asObject, asString, isObject, parseJson, type JsonObject } from '../json.ts';
import { reportGap } from '../problems.ts';
import type { IdentifiedLog, LogFile, ReadContext } from '../reader.ts';
import { readDatabase } from '../sqlite.ts';

/** Only the last message's parts still change. */
const LIST = `
  SELECT s.id, s.parent_id, s.time_updated, s.revert, count(*) AS messages, max(m.time_updated) AS changed,
    (SELECT count(*) || ':' || max(time_updated) FROM part WHERE message_id = (
      SELECT id FROM message WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 1)) AS parts
  FROM session s JOIN message m ON m.session_id = s.id GROUP BY s.id ORDER BY s.id`;
const NEWER_TABLE = 'PRAGMA table_list(session_v2)';
const SESSION = `
  SELECT id, parent_id, directory, title, version, revert, time_created, time_updated FROM session WHERE id = ?`;
const MESSAGES = 'SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id';
const PARTS = 'SELECT id, data FROM part WHERE message_id = ? ORDER BY id';

/** A rough size of a message with its parts, to share work among threads. */
const MESSAGE_BYTES = 4000;

export const DAMAGED_ROW = 'A row of the database is not a JSON object';

export function hasSessions(path: string): boolean {
  try {
    return readDatabase(path, (database) => Boolean(database.prepare(LIST)));
  } catch {
    return false;
  }
}

/** Undefined, with a warning, if the database cannot be read. */
function attempt<Result>(
  path: string,
  report: ReadContext['report'],
  read: (database: DatabaseSync) => Result,
): Result | undefined {
  try {
    return readDatabase(path, read);
  } catch (error) {
    const message = `OpenCode's database could not be read (${messageOf(error)}). Try again, or import what \`opencode export\` prints.`;
    return void report({ severity: 'damage', file: path, message });
  }
}

/** Each session counts as a file of its own, whose stamp changes when it does. */
export function listSessions({ path }: LogFile, report: ReadContext['report']): IdentifiedLog<Kin>[] {
  const list = (database: DatabaseSync): JsonObject[] => {
    const message = 'The database has a newer kind of session too (`session_v2`), which is not read.';
    if (database.prepare(NEWER_TABLE).get()) report({ severity: 'note', file: path, message });
    return database.prepare(LIST).all();
  };
  const rows = attempt(path, report, list) ?? [];
  return rows.map((row) => ({
    file: {
      path,
      member: String(row.id),
      size: (asNumber(row.messages) ?? 0) * MESSAGE_BYTES,
      stamp: keyOf(row),
    },
    identity: { id: String(row.id), parent: asString(row.parent_id) },
  }));
}

function loadMessages(database: DatabaseSync, file: LogFile, context: ReadContext): JsonObject[] {
  const partsOf = database.prepare(PARTS);
  const decode = ({ id, data }: JsonObject): JsonObject | undefined => {
    const value = parseJson(asString(data) ?? '');
    return isObject(value) ? Object.assign(value, { id }) : undefined;
  };
  return database
    .prepare(MESSAGES)
    .all(file.member!)
    .map((row) => {
      const [info, parts] = [decode(row), partsOf.all(row.id!).map(decode)];
      const isDamaged = !info || parts.includes(undefined);
      if (isDamaged) reportGap(context, file, { damage: DAMAGED_ROW });
      return { info, parts, isDamaged };
    });
}

/** In the shape of an export. A glance reads no messages. */
export function loadSessions(files: LogFile[], context: ReadContext): JsonObject[] {
  const load = (database: DatabaseSync, file: LogFile): JsonObject[] => {
    const row = database.prepare(SESSION).get(file.member!);
    if (!row) return [];
    const { parent_id: parentID, time_created: created, time_updated: updated, revert, ...fields } = row;
    const info = {
      ...fields,
      parentID,
      time: { created, updated },
      revert: asObject(parseJson(asString(revert) ?? '')),
    };
    return [{ info, messages: file.firstLines ? [] : loadMessages(database, file, context) }];
  };
  return (
    attempt(files[0]!.path, context.report, (database) => files.flatMap((file) => load(database, file))) ?? []
  );
}
