import { execSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { environment, filesBelow, run, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import * as claude from '../../ingest/readers/claude-code/logs.ts';
import * as dsh from '../../ingest/readers/dsh/logs.ts';
import { idOf, logOf, sourceIdOf, wordOf, write, writeLog, writeSettings } from '../../team.ts';
import { AGENTS, DAMAGED_LINE, linesOf, wordsOf } from './agents.ts';
import { imported } from './archive.ts';
import { chats, COPIES, goesOn, own, restamped, said } from './copies.ts';

describe.each(COPIES)('%s', (_, original, copy) => {
  test.each(['before', 'after'])('imported %s the removal keeps only its own turns', async (when) => {
    const archive = await imported(original);
    const [id] = archive.ids;
    if (when === 'before') await archive.import(copy);
    await archive.remove(id!);
    if (when === 'after') await archive.import(copy);
    expect(said(archive)).toEqual(['wick2x1z']);
  });

  test('loses a removed turn too', async () => {
    const archive = await imported(original);
    await archive.remove(archive.ids[0]!, [2]);
    await archive.import(copy);
    expect(said(archive)).toEqual(['wick1x1z', 'wick2x1z']);
  });

  test('is removed without harm to its original', async () => {
    const archive = await imported(original);
    const [id] = archive.ids;
    await archive.import(copy);
    await archive.remove(archive.ids.find((other) => other !== id)!);
    await archive.import({ ...original, ...copy });
    expect(said(archive)).toEqual(['wick1x1z', 'wick1x2z']);
  });
});

test.each(['before', 'after'])(
  'a fork imported %s its #private original keeps only its own turns',
  async (when) => {
    const original = { 'a/session.v4.jsonl': dsh.log([...chats, ...dsh.chat(3, '#private')]) };
    const header = { id: 'session-2', parentSession: 'session-1', seedLength: chats.length };
    const fork = { 'b/session.v4.jsonl': dsh.log([...chats, ...dsh.chat(3, 'wick2x1z')], header) };
    const archive = await imported(when === 'before' ? fork : original);
    await archive.import({ ...original, ...fork });
    expect(said(archive)).toEqual(['wick2x1z']);
  },
);

test('an image that went with a removed session returns from git for a teammate’s, unlike one deleted by hand', async () => {
  const [ours, theirs] = [
    await imported({ '1.jsonl': logOf(1, { withImage: true }) }),
    await imported({ '2.jsonl': logOf(2, { withImage: true }) }),
  ];
  const commit = () =>
    execSync(
      'git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Sessions',
      { cwd: ours.storeDir, env: environment(ours.folder) },
    );
  commit();
  await ours.remove(idOf(1));
  commit();
  cpSync(join(theirs.storeDir, 'sessions'), join(ours.storeDir, 'sessions'), { recursive: true });
  await ours.import();
  expect(ours.problems).toMatchObject([{ severity: 'note', message: expect.stringContaining('restored') }]);
  expect(ours.files()).toMatchObject(theirs.files());

  commit();
  rmSync(join(ours.storeDir, 'media'), { recursive: true });
  commit();
  await ours.import();
  expect(ours.problems).toMatchObject([{ severity: 'damage' }]);
});

test('turns that a session gained after its removal do not return through a resume', async () => {
  const archive = await imported(own(1));
  await archive.remove(idOf(1));
  await archive.import({ ...own(3), '2.jsonl': restamped(logOf(1, { turns: 3 })) + goesOn });
  expect(said(archive)).toEqual(['wick2x1z']);
});

test.each(AGENTS)(
  'no prefix or damaged copy of a $agent log brings back a removed turn',
  async ({ fileOf, logOf }) => {
    const lines = linesOf(logOf(1, wordsOf(1, 3)));
    for (const number of [2, 3]) {
      const archive = await imported({ [fileOf(1)]: lines.join('') });
      await archive.remove(archive.ids[0]!, [number]);
      expect(said(archive)).toEqual(wordsOf(1, 3).toSpliced(number - 1, 1));
      for (const index of lines.keys()) {
        for (const copy of [lines.slice(0, index + 1), lines.with(index, DAMAGED_LINE)]) {
          await archive.import({ [fileOf(1)]: copy.join('') });
          expect(said(archive), `turn ${number}, line ${index + 1}`).toEqual(
            wordsOf(1, 3).toSpliced(number - 1, 1),
          );
        }
      }
    }
  },
);

const delegating = {
  '1.jsonl': claude.log([
    claude.user('Hello'),
    claude.say('Hi'),
    claude.user([{ type: 'text', text: 'Ask about the chimney' }, claude.image]),
    claude.run('Task', { prompt: 'Inspect the chimney' }, 'Fine', { agentId: 'abc1234' }),
    claude.user('Go on'),
    claude.system('compact_boundary'),
    claude.user('We talked about the chimney', { isCompactSummary: true }),
    claude.say('Done'),
    { type: 'ai-title', aiTitle: 'The chimney' },
  ]),
  '1/subagents/agent-abc1234.jsonl': claude.subagentLog('abc1234', [
    claude.user('Inspect the chimney'),
    claude.say('Sooty'),
  ]),
};

test('a turn takes its subagent, its image and what retells it along, until its marks are deleted', async () => {
  const archive = await imported(delegating);
  const whole = archive.files();
  await archive.remove(archive.ids[0]!, [2]);
  expect(archive.text()).not.toMatch(/chimney|Sooty|media/);
  await archive.import(delegating);
  expect(archive.text()).not.toMatch(/chimney|Sooty|media/);
  expect(archive.session().turns.map(({ number }) => number)).toEqual([1, 3]);

  rmSync(join(archive.storeDir, 'removed'), { recursive: true });
  await archive.import(delegating);
  expect(archive.files()).toEqual(whole);
});

test('a subagent and an image that a teammate added meanwhile go too', async () => {
  const ours = await imported({ '1.jsonl': linesOf(delegating['1.jsonl']).slice(0, 2).join('') });
  const theirs = await imported(delegating);
  const [id] = ours.ids;
  await ours.remove(id!);
  // As git leaves it once the deletion has won the conflict over the session's own file.
  cpSync(theirs.storeDir, ours.storeDir, { recursive: true, filter: (path) => !path.includes(id!) });
  expect(succeed(ours.folder, 'remove', claude.SESSION)).toContain('Removed');
  expect(Object.keys(ours.files()).filter((path) => !path.startsWith('removed'))).toEqual(['format.json']);
});

test('a removed turn that a merge brought back is hidden from commands that only read', async () => {
  const archive = await imported(own(2));
  const before = scratch();
  cpSync(archive.storeDir, before, { recursive: true });
  await archive.remove(idOf(1), [1]);
  cpSync(before, archive.storeDir, { recursive: true });
  const exported = succeed(archive.folder, 'export', idOf(1));
  expect(exported).toContain(wordOf(1, 2));
  expect(exported).not.toContain(wordOf(1, 1));
});

test('remove names the notes that quote it, and the build shows the quotations as removed', () => {
  const folder = scratch();
  for (const n of [1, 2, 3]) writeLog(folder, n);
  succeed(folder, 'import', 'logs');
  const quotations = [`${sourceIdOf(1)}#t1`, `${idOf(2)}#t2`, `${idOf(2)}#t1`, `${idOf(3)}#t1`].map(
    (at) => `<Turn at="${at}" />`,
  );
  write(
    folder,
    'content/notes/lamp.mdx',
    ['# Lamp', ...quotations, `See <SessionLink at="${idOf(1)}" />.\n`].join('\n\n'),
  );
  expect(run(folder, 'remove', idOf(1)).stderr).toMatch(/lamp\.mdx, line 3, quotes it[^]*line 11/);
  expect(run(folder, 'remove', idOf(2), '--turns', '1-')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('leave out --turns'),
  });
  expect(run(folder, 'remove', idOf(2), '--turns', '2')).toMatchObject({
    stdout: expect.stringContaining(`Removed turn 2 of ${idOf(2)}`),
    stderr: expect.stringMatching(/^[^\n]*line 5, quotes it[^\n]*\n$/),
  });
  writeSettings(folder, { exclude: { sessions: [idOf(3)] } });
  succeed(folder, 'build', '--no-search');

  const page = String(filesBelow(join(folder, 'dist/notes/lamp'))['index.html']);
  expect(page.match(/removed from the archive/g)).toHaveLength(4);
  expect(
    new Set(
      Object.values(textsBelow(join(folder, 'dist')))
        .join()
        .match(/wick\dx\dz/g),
    ),
  ).toEqual(new Set([wordOf(2, 1)]));
  expect(readdirSync(join(folder, 'dist/sessions'))).toEqual([idOf(2)]);
});
