// Small OpenCode sessions, as exports and in a database.
import { DatabaseSync } from 'node:sqlite';
import { timeOf } from '../fixtures.ts';

const tokens = { input: 10, output: 5, reasoning: 2, cache: { read: 60, write: 30 } };

export const text = (text: string, more = {}) => ({ type: 'text', text, ...more });
export const user = (words: string | object[], more = {}) => ({
  info: { role: 'user', ...more },
  parts: typeof words === 'string' ? [text(words)] : words,
});
export const reply = (parts: object[], more = {}) => ({
  info: { role: 'assistant', modelID: 'test', tokens, cost: 0.25, finish: 'stop', ...more },
  parts,
});
export const tool = (tool: string, input: object, output: string, more = {}) =>
  reply([{ type: 'tool', tool, callID: 'c1', state: { status: 'completed', input, output, ...more } }], {
    finish: 'tool-calls',
  });

/** Message number `n`, from 1, has the id `ses_1-n`. */
export const session = (messages: any[], { id = 'ses_1', ...info }: Record<string, any> = {}) => ({
  info: {
    id,
    directory: '/work/shop',
    title: 'Tidy',
    version: '1',
    time: { created: timeOf(0), updated: timeOf(0) },
    ...info,
  },
  messages: messages.map(({ info, parts }, index) => ({
    info: { id: `${id}-${index + 1}`, time: { created: timeOf(index + 1) }, ...info },
    parts,
  })),
});

/** With each message on a line. */
export const exported = (messages: object[], info = {}) =>
  `${JSON.stringify(session(messages, info)).replaceAll('{"info":{"id"', '\n$&').trim()}\n`;

export function openDatabase(path: string) {
  const database = new DatabaseSync(path);
  database.exec(`
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, parent_id, directory, title, version, revert, time_created, time_updated);
    CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, time_updated, data);
    CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, time_updated, data);
    CREATE TABLE IF NOT EXISTS credential (value);`);
  return database;
}

export function save(database: DatabaseSync, { info, messages }: any) {
  const insert = (table: string, ...values: any[]) =>
    database
      .prepare(`REPLACE INTO ${table} VALUES (${values.map(() => '?')})`)
      .run(...values.map((value) => value ?? null));
  const { id, parentID, directory, title, version, revert, time } = info;
  insert(
    'session',
    id,
    parentID,
    directory,
    title,
    version,
    JSON.stringify(revert),
    time.created,
    time.updated,
  );
  database.prepare('DELETE FROM message WHERE session_id = ?').run(id);
  for (const { info: message, parts } of messages) {
    insert('message', message.id, id, message.time.created, message.time.created, JSON.stringify(message));
    parts.forEach((part: object, index: number) =>
      insert('part', `${message.id}-${index}`, message.id, 0, JSON.stringify(part)),
    );
  }
}
