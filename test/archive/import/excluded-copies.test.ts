import { describe, expect, test } from 'vitest';
import * as dsh from '../../ingest/readers/dsh/logs.ts';
import { idOf, logOf, sourceIdOf } from '../../team.ts';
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
