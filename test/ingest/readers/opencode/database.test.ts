import { cpSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, it, onTestFinished, vi } from 'vitest';
import { surveyGroup } from '../../../../src/archive/projects/survey-group.ts';
import { openWorkspace } from '../../../../src/archive/workspace/workspace.ts';
import { watchPaths } from '../../../../src/commands/serve/watch.ts';
import { discoverLogs } from '../../../../src/ingest/readers/index.ts';
import { textsBelow } from '../../../cli.ts';
import { scratch } from '../../../folders.ts';
import { shapeOf } from '../facts.ts';
import { sessionsOf } from '../fixtures.ts';
import { readSource, writeFiles } from '../robustness.ts';
import { exported, openDatabase, reply, save, session, text, user } from './logs.ts';

const chat = [user('One'), reply([text('1')])];
const groupsIn = (folder: string) => discoverLogs([folder], new Map(), () => {});

/** A home whose database is open, with all its rows still in the WAL. */
function liveHome() {
  const folder = writeFiles({ 'auth.json': '{}' });
  const database = openDatabase(join(folder, 'opencode.db'));
  onTestFinished(() => void (database.isOpen && database.close()));
  save(database, session(chat));
  return { folder, database };
}

function recordQueries() {
  const spy = vi.spyOn(DatabaseSync.prototype, 'prepare');
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([query]) => query).join('\n');
}

it('reads a database that is in use as it reads an export, from the session tables alone', () => {
  const { folder, database } = liveHome();
  database.exec('BEGIN IMMEDIATE; DELETE FROM part');
  const queries = recordQueries();
  expect(readSource(folder).sessions).toEqual(sessionsOf(exported(chat)));
  expect(new Set(queries().match(/(?<=FROM |JOIN )\w+/g))).toEqual(new Set(['session', 'message', 'part']));
});

it.each([
  ['closed', ['opencode.db']],
  ['left by a crash', ['opencode.db', 'opencode.db-wal', 'opencode.db-shm']],
  ['copied with its WAL', ['opencode.db', 'opencode.db-wal']],
])('changes nothing beside a database that was %s', (state, names) => {
  const [{ folder, database }, copy] = [liveHome(), scratch()];
  if (state === 'closed') database.close();
  for (const name of names) cpSync(join(folder, name), join(copy, name));
  const before = textsBelow(copy);
  expect(readSource(copy).sessions.map(shapeOf)).toEqual([['prompt step']]);
  expect(textsBelow(copy)).toEqual(before);
});

it('recognises a renamed database, and passes over any other', () => {
  const { folder, database } = liveHome();
  database.close();
  renameSync(join(folder, 'opencode.db'), join(folder, 'backup #1'));
  new DatabaseSync(join(folder, 'other.db')).exec('CREATE TABLE session (id)');
  expect(readSource(folder)).toMatchObject({ sessions: [{ sourceId: 'ses_1' }], problems: [] });
  expect(readdirSync(folder)).toEqual(['auth.json', 'backup #1', 'other.db']);
});

it('groups subagents with their session, and changes only the stamp of a session that grows', () => {
  const { folder, database } = liveHome();
  save(database, session(chat, { id: 'ses_0', parentID: 'ses_1' }));
  save(database, session(chat, { id: 'ses_2' }));
  const before = groupsIn(folder);
  expect(before.map(({ files }) => files.map(({ member }) => member))).toEqual([
    ['ses_1', 'ses_0'],
    ['ses_2'],
  ]);
  save(database, session([chat[0], reply([text('1'), text('2')])], { id: 'ses_2' }));
  expect(groupsIn(folder)[0]).toEqual(before[0]);
  expect(groupsIn(folder)[1]).not.toEqual(before[1]);
});

it('reads nothing that was said in order to offer a project', async () => {
  const [group] = groupsIn(liveHome().folder);
  const workspace = await openWorkspace({ storeDir: join(scratch(), 'content') });
  const queries = recordQueries();
  expect(surveyGroup(workspace, { group: group!, depth: 'details' }).sightings).toMatchObject([
    { location: { cwd: '/work/shop' } },
  ]);
  expect(queries()).not.toMatch(/\bdata\b/);
});

it('says so if there are sessions in a newer table', () => {
  const { folder, database } = liveHome();
  database.exec('CREATE TABLE session_v2 (id)');
  expect(readSource(folder).problems).toMatchObject([{ message: expect.stringContaining('session_v2') }]);
});

it('marks the gap where a row is damaged', () => {
  const { folder, database } = liveHome();
  database.exec("UPDATE part SET data = '{' WHERE message_id = 'ses_1-2'");
  const { sessions, problems } = readSource(folder);
  expect(sessions.map(shapeOf)).toEqual([['prompt gap step']]);
  expect(problems).toMatchObject([{ severity: 'damage' }]);
});

it('is watched through its WAL, also one that is made anew', async () => {
  const { folder, database } = liveHome();
  let turns = 0;
  const rebuild = async () => void (turns = readSource(folder).sessions[0]!.turns.length);
  await watchPaths([folder], scratch(), rebuild, () => {});
  database.close();
  const reopened = openDatabase(join(folder, 'opencode.db'));
  onTestFinished(() => reopened.close());
  for (const count of [2, 3]) {
    save(reopened, session(Array.from({ length: count }, () => chat).flat()));
    await vi.waitFor(() => expect(turns).toBe(count), 20_000);
  }
}, 60_000);
