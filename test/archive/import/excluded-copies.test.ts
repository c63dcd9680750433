import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as dsh from '../../ingest/readers/dsh/logs.ts';
import * as opencode from '../../ingest/readers/opencode/logs.ts';
import { timeOf } from '../../ingest/readers/fixtures.ts';
import { succeed, run, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, logOf, sourceIdOf, write, writeSettings } from '../../team.ts';
import { imported, TestArchive } from './archive.ts';
import { chats, COPIES, goesOn, own, restamped, said } from './copies.ts';

function excluding(...sessions: string[]) {
  const archive = new TestArchive();
  archive.exclude = { sessions };
  return archive;
}

describe.each(COPIES)('%s', (_, original, copy) => {
  const both = { ...original, ...copy };

  test('stays out with its original, also once that log is gone, until the rule is lifted', async () => {
    const archive = excluding((await imported(original)).ids[0]!);
    for (const logs of [both, both, copy]) {
      const { sessions } = await archive.import(logs);
      expect(sessions.excluded).toBe(Object.keys(logs).length);
      expect(said(archive)).toEqual([]);
    }
    archive.exclude = {};
    await archive.import(both);
    expect(archive.ids).toHaveLength(2);
  });

  test.each(['before', 'after'])(
    'imported %s its stored original is excluded, is not shown',
    async (when) => {
      const archive = await imported(original);
      const sessions = archive.ids;
      if (when === 'before') await archive.import(copy);
      const files = archive.files();
      archive.exclude = { sessions };
      await archive.import(copy);
      expect(archive.ids).toEqual([]);
      expect(archive.archive.hidden).toHaveLength(when === 'before' ? 2 : 1);
      expect(archive.problems).toEqual([]);
      expect(archive.files()).toEqual(files);
    },
  );
});

describe.each(COPIES.filter(([name]) => !name.includes('restamps')))('%s', (_, original, copy) => {
  const both = { ...original, ...copy };

  test('is excluded without harm to its original', async () => {
    const { ids } = await imported(original);
    const stored = await imported(both);
    const sessions = stored.ids.filter((id) => !ids.includes(id));
    stored.exclude = { sessions };
    for (const archive of [stored, excluding(...sessions)]) {
      await archive.import(both);
      expect(archive.ids).toEqual(ids);
    }
  });
});

test('a fork of a fork follows, though its turns have no ids and the fork between is missing', async () => {
  const archive = excluding('session-1');
  await archive.import({
    'a/session.v4.jsonl': dsh.log(chats),
    'c/session.v4.jsonl': dsh.log([...chats, ...dsh.chat(3, 'wick3x1z')], {
      id: 'session-3',
      parentSession: 'session-2',
      seedLength: chats.length,
    }),
  });
  expect(said(archive)).toEqual([]);
});

test('a resume that names itself only after many copies takes its own resume along', async () => {
  const first = logOf(1, { turns: 30 });
  const third = logOf(3, { turns: 1 }).replaceAll('2026-06-01', '2026-06-03');
  const archive = excluding(sourceIdOf(2));
  await archive.import({ '1.jsonl': first, '2.jsonl': first + goesOn, '3.jsonl': first + goesOn + third });
  expect(archive.ids).toEqual([idOf(1)]);
});

test('an older copy of the original does not hide its later turns from the rule', async () => {
  const archive = await imported(own(3));
  archive.exclude = { sessions: [idOf(1)] };
  const files = archive.files();
  const lastTurn = logOf(1, { turns: 3 }).slice(logOf(1, { turns: 2 }).length);
  await archive.import({ ...own(1), '2.jsonl': restamped(lastTurn) + goesOn });
  expect(archive.files()).toEqual(files);
});

test('unrelated sessions that start in the same instant stay', async () => {
  const archive = excluding('session-1');
  await archive.import({
    'a/session.v4.jsonl': dsh.log(chats),
    'b/session.v4.jsonl': dsh.log(dsh.chat(1, 'wick2x1z'), { id: 'session-2' }),
  });
  expect(said(archive)).toEqual(['wick2x1z']);
});

test('a stored resume that the store cannot tie to its excluded original is named', async () => {
  const copy = { '2.jsonl': restamped(logOf(1)) + goesOn };
  const archive = await imported(copy);
  archive.exclude = { sessions: [idOf(1)] };
  await archive.import({ ...own(2), ...copy });
  expect(archive.problems).toMatchObject([{ message: expect.stringContaining(idOf(2)) }]);
});

describe('two sessions that do not show which copied the other', () => {
  const later = logOf(1, { turns: 3 }).slice(logOf(1).length).replaceAll('2026-06-01', '2026-06-09');
  const original = logOf(1) + later;
  const forks = [
    ['went on first', restamped(logOf(1)) + goesOn],
    ['has no turn of its own', restamped(logOf(1))],
  ];

  test.each(forks)('both stay out where the fork %s, whichever is listed', async (_, fork) => {
    const logs = { '1.jsonl': original, '2.jsonl': fork };
    for (const listed of [1, 2]) {
      const fresh = excluding(sourceIdOf(listed));
      await fresh.import(logs);
      expect(said(fresh)).toEqual([]);
      const notes = listed === 1 ? [{ message: expect.stringContaining(`the excluded ${idOf(1)}`) }] : [];
      expect(fresh.problems).toMatchObject(notes);

      const stored = await imported(logs);
      stored.exclude = fresh.exclude;
      await stored.import(logs);
      expect(stored.ids).toEqual([]);
    }
  });

  test('the one that may be the original is deleted only when the user names it', () => {
    const folder = scratch();
    write(folder, 'logs/1.jsonl', original);
    write(folder, 'logs/2.jsonl', forks[0]![1]!);
    succeed(folder, 'import', 'logs');
    writeSettings(folder, { exclude: { sessions: [idOf(1)] } });
    const { stderr } = run(folder, 'list');
    expect(stderr).toContain(`${idOf(2)} is hidden because it shares turns with the excluded ${idOf(1)}`);
    expect(stderr).toContain(`remove ${idOf(1)}\n`);
    expect(stderr).toContain('Every stored session is excluded');

    const words = () =>
      new Set(
        Object.values(textsBelow(join(folder, 'content')))
          .join()
          .match(/wick\dx\dz/g),
      );
    expect(run(folder, 'remove', idOf(1)).stderr).toContain(`remove ${idOf(2)} --turns 1-2`);
    expect(words()).toEqual(new Set(['wick1x1z', 'wick1x2z', 'wick2x1z']));
    succeed(folder, 'remove', idOf(2), '--turns', '1-2');
    expect(words()).toEqual(new Set(['wick2x1z']));
  });
});

test.each(['beside', 'after'])(
  'a fork in a database, first seen %s its original, stays out',
  async (when) => {
    const turn = (word: string) => [opencode.user(word), opencode.reply([opencode.text('Done')])];
    const first = opencode.session(turn('wick1x1z'));
    const fork = opencode.session([...turn('wick1x1z'), ...turn('wick2x1z')], {
      id: 'ses_2',
      time: { created: timeOf(3), updated: timeOf(4) },
    });
    function databaseOf(...sessions: object[]) {
      const path = join(scratch(), 'opencode.db');
      const database = opencode.openDatabase(path);
      for (const session of sessions) opencode.save(database, session);
      database.close();
      return { 'opencode.db': readFileSync(path) };
    }
    const archive = excluding('ses_1');
    if (when === 'after') await archive.import(databaseOf(first));
    const { sessions } = await archive.import(databaseOf(first, fork));
    expect(sessions.excluded).toBe(2);
    expect(said(archive)).toEqual([]);
  },
);

test('a stored resume goes on growing after its listed original is removed', async () => {
  const copy = restamped(logOf(1)) + goesOn;
  const archive = await imported({ ...own(2), '2.jsonl': copy });
  archive.exclude = { sessions: [idOf(1)] };
  await archive.remove(idOf(1));
  const more = logOf(2)
    .slice(logOf(2, { turns: 1 }).length)
    .replaceAll('2026-06-01', '2026-06-02');
  await archive.import({ ...own(2), '2.jsonl': copy + more });
  expect(said(archive)).toEqual(['wick2x1z', 'wick2x2z']);
  expect(archive.problems).toEqual([]);
});

describe('an entry', () => {
  const uuid = 'abcdef12-3456-4789-8abc-def123456789';
  const id = `session-${uuid}`;
  const original = { 'a/session.v4.jsonl': dsh.log(chats, { id }) };
  const fork = {
    'b/session.v4.jsonl': dsh.log(chats, { id: 'session-2', parentSession: id, seedLength: chats.length }),
  };

  test.each([id, id.toUpperCase(), id.slice(0, 16), uuid, uuid.slice(0, 13)])(
    '%s reaches the session, and its fork alone',
    async (entry) => {
      for (const logs of [original, fork]) {
        const archive = excluding(entry);
        expect((await archive.import(logs)).sessions.excluded).toBe(1);
        expect(archive.problems).toEqual([]);
      }
    },
  );

  test('with a typo is named', async () => {
    const archive = excluding('abcdef21', '99999999');
    await archive.import(original);
    expect(archive.problems).toMatchObject([
      { message: 'In exclude.sessions, "abcdef21" fits no session. Did you mean "abcdef12"?' },
    ]);
  });
});
