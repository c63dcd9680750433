import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesBelow, run, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { log, run as call, say, subagentLog, user } from '../../ingest/readers/claude-code/logs.ts';
import { nameOf, rollout, THREAD, turn } from '../../ingest/readers/codex/logs.ts';
import { idOf, logOf, published, sourceIdOf, wordOf, write, writeLog, writeSettings } from '../../team.ts';

const listed = (folder: string): any[] => JSON.parse(succeed(folder, 'list', '--json'));
const store = (folder: string) => textsBelow(join(folder, 'content'));
const forget = (folder: string) => rmSync(join(folder, '.sessionbook'), { recursive: true });
const mentions = (folder: string, text: string) =>
  Object.entries(filesBelow(folder)).flatMap(([path, bytes]) =>
    bytes.includes(text) || path.includes(text) ? [path] : [],
  );

test('two equally full copies that differ settle at the first import', () => {
  const folder = scratch();
  write(folder, 'logs/a.jsonl', logOf(1));
  write(folder, 'logs/b.jsonl', logOf(1).replaceAll('claude-test', 'claude-other'));
  succeed(folder, 'import', 'logs');
  const before = store(folder);
  expect(succeed(folder, 'import', 'logs')).toContain('0 added, 0 changed');
  expect(store(folder)).toEqual(before);
  forget(folder);
  succeed(folder, 'import', 'logs');
  expect(store(folder)).toEqual(before);
});

test('a title that turns up in another log reaches its own session, and no other', () => {
  const folder = scratch();
  for (const n of [1, 2]) writeLog(folder, n);
  succeed(folder, 'import', 'logs');
  const summary = { type: 'summary', summary: 'Named later', leafUuid: `${sourceIdOf(1)}-0` };
  write(folder, 'logs/titles.jsonl', `${JSON.stringify(summary)}\n`);
  expect(succeed(folder, 'import', 'logs')).toContain('0 added, 1 changed, 1 unchanged');
  expect(listed(folder).find(({ id }) => id === idOf(1)).title).toBe('Named later');
});

describe('the store outlives its sources', () => {
  test('importing twice changes no byte, with or without the cache', () => {
    const folder = scratch();
    writeLog(folder, 1, { withImage: true });
    expect(succeed(folder, 'import', 'logs')).toContain('1 added');
    const first = store(folder);
    expect(succeed(folder, 'import', 'logs')).toContain('0 added, 0 changed, 1 unchanged');
    forget(folder);
    expect(succeed(folder, 'import', 'logs')).toContain('0 added, 0 changed, 1 unchanged');
    expect(store(folder)).toEqual(first);
  });

  test('a grown log updates a session; a shorter, damaged or deleted one does not', () => {
    const folder = scratch();
    writeLog(folder, 1, { turns: 1 });
    succeed(folder, 'import', 'logs');
    writeLog(folder, 1, { turns: 3 });
    expect(succeed(folder, 'import', 'logs')).toContain('1 changed');
    const full = store(folder);

    const lines = logOf(1, { turns: 3 }).split('\n');
    for (const worse of [
      logOf(1, { turns: 2 }),
      lines.with(8, '{"broken').join('\n'),
      lines.with(6, '{"broken').join('\n'),
      lines.with(0, '{"broken').join('\n'),
      lines.slice(0, -2).join('\n'),
    ]) {
      write(folder, 'logs/1.jsonl', worse);
      succeed(folder, 'import', 'logs');
      expect(store(folder)).toEqual(full);
    }
    rmSync(join(folder, 'logs'), { recursive: true });
    expect(listed(folder)).toMatchObject([{ id: idOf(1), stats: { turns: 3 } }]);
  });

  test.each([0, 6, 8, 12])('a whole copy heals one whose line %i was damaged', (line) => {
    const [folder, clean] = [scratch(), scratch()];
    write(folder, 'logs/1.jsonl', logOf(1, { turns: 3 }).split('\n').with(line, '{"broken').join('\n'));
    succeed(folder, 'import', 'logs');
    for (const each of [folder, clean]) {
      writeLog(each, 1, { turns: 3 });
      succeed(each, 'import', 'logs');
    }
    expect(store(folder)).toEqual(store(clean));
  });

  test('of many copies in one import, the fullest is kept', () => {
    const folder = scratch();
    for (let copy = 0; copy < 30; copy++)
      write(folder, `logs/${copy}/a.jsonl`, logOf(1, { turns: 1 + ((copy * 7) % 5) }));
    expect(succeed(folder, 'import', 'logs')).toContain('1 added');
    expect(listed(folder)).toMatchObject([{ stats: { turns: 5 } }]);
  });

  test('another conversation with the same id is kept beside it', () => {
    const folder = scratch();
    writeLog(folder, 1);
    write(
      folder,
      'logs/other/1.jsonl',
      log([user('Paint the shed'), say('Done')], {
        sessionId: sourceIdOf(1),
        timestamp: '2026-07-01T00:00:00Z',
      }),
    );
    expect(run(folder, 'import', 'logs').stderr).toContain('A different conversation');
    expect(listed(folder).map(({ title }) => title)).toEqual([
      'Paint the shed',
      `Trim ${wordOf(1, 1)} please`,
    ]);
  });

  test('history that a resumed session copied is counted once, across imports', () => {
    const folder = scratch();
    write(
      folder,
      'resumed/2.jsonl',
      logOf(1, { turns: 3 }).replaceAll(`"sessionId":"${sourceIdOf(1)}"`, `"sessionId":"${sourceIdOf(2)}"`),
    );
    succeed(folder, 'import', 'resumed');
    writeLog(folder, 1, { turns: 2 });
    succeed(folder, 'import', 'logs');
    const byId = Object.fromEntries(listed(folder).map((row) => [row.id, row]));
    expect(byId[idOf(1)]).toMatchObject({ totals: { turns: 2 } });
    expect(byId[idOf(2)]).toMatchObject({ totals: { turns: 1 }, forkedFrom: idOf(1) });
  });

  test.each(['format.json', `sessions/_/${idOf(1)}.json`])(
    'a newer format in %s is refused and left untouched',
    (path) => {
      const folder = scratch();
      writeLog(folder, 1);
      succeed(folder, 'import', 'logs');
      write(folder, `content/${path}`, '{"format":99}');
      writeLog(folder, 2);
      const before = store(folder);
      for (const command of [['build', 'logs'], ['list'], ['remove', 'latest']]) {
        expect(run(folder, ...command)).toMatchObject({
          status: 1,
          stderr: expect.stringContaining('newer Sessionbook'),
        });
      }
      expect(store(folder)).toEqual(before);
    },
  );

  test('a secret that only omitted output gives away is still masked elsewhere', () => {
    const [folder, secret] = [scratch(), randomBytes(9).toString('hex')];
    write(
      folder,
      'logs/1.jsonl',
      log([user('Look'), call('Bash', { command: 'env' }, `DB_PASSWORD=${secret}`), say(`It is ${secret}.`)]),
    );
    writeSettings(folder, { redact: { omit: ['toolOutput'] } });
    succeed(folder, 'import', 'logs');
    expect(mentions(join(folder, 'content'), 'It is [redacted')).toHaveLength(1);
    expect(mentions(join(folder, 'content'), secret)).toEqual([]);
  });

  test('leaving a part out hides it without erasing what is stored', () => {
    const folder = scratch();
    writeLog(folder, 1, { withImage: true });
    succeed(folder, 'build', 'logs');
    const before = store(folder);
    writeSettings(folder, { redact: { omit: ['toolOutput', 'images'] } });
    succeed(folder, 'build', 'logs');
    expect(mentions(join(folder, 'dist'), 'Tests  3 passed')).toEqual([]);
    expect(existsSync(join(folder, 'dist/media'))).toBe(false);
    expect(store(folder)).toEqual(before);
  });
});

describe('a team', () => {
  test('stores merge through git, and a clone builds the same site', () => {
    const [ours, theirs, clone] = [scratch(), scratch(), scratch()];
    const git = (cwd: string, ...args: string[]) =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
        cwd,
        stdio: 'pipe',
      });
    git(ours, 'init', '-b', 'main');
    git(ours, 'commit', '--allow-empty', '-m', 'Start');
    git(theirs, 'clone', ours, '.');
    for (const [folder, person, own, cwd] of [
      [ours, 'Équipe A', 1, '/srv/lamp'],
      [theirs, '团队', 2, 'C:\\src\\Lamp'],
    ] as const) {
      writeLog(folder, own, { cwd, withImage: true });
      writeLog(folder, 3, { turns: own });
      succeed(folder, 'import', 'logs', '--as', person);
      git(folder, 'add', 'content');
      git(folder, 'commit', '-m', 'Import');
    }
    git(ours, 'pull', '--no-rebase', '--no-edit', theirs, 'main');
    git(clone, 'clone', '-c', 'core.autocrlf=true', ours, '.');

    succeed(ours, 'build');
    succeed(clone, 'build');
    expect(
      published(clone)
        .map(({ id, person, project, stats }) => [id, person, project, stats.turns])
        .sort(),
    ).toEqual([
      [idOf(1), 'Équipe A', 'lamp', 2],
      [idOf(2), '团队', 'lamp', 2],
      [idOf(3), '团队', 'lamp', 2],
    ]);
    expect(textsBelow(join(clone, 'dist'))).toEqual(textsBelow(join(ours, 'dist')));
  });

  test('a credit stays until it is corrected', () => {
    const folder = scratch();
    writeLog(folder, 1, { turns: 1 });
    succeed(folder, 'import', 'logs', '--as', 'opps');
    succeed(folder, 'import', 'logs', '--as', 'ops');
    expect(listed(folder)).toMatchObject([{ person: 'opps' }]);
    expect(succeed(folder, 'credit', 'ops', '--from', 'opps')).toContain('Credited 1 session');
    writeLog(folder, 1, { turns: 2 });
    succeed(folder, 'import', 'logs');
    expect(listed(folder)).toMatchObject([{ person: 'ops', stats: { turns: 2 } }]);
    expect(Object.keys(store(folder)).filter((path) => path.startsWith('sessions'))).toHaveLength(1);
  });
});

describe('taking sessions out', () => {
  function withSubagent() {
    const folder = scratch();
    const delegation = call('Task', { prompt: 'Inspect the chimney' }, 'Fine', { agentId: 'abc1234' });
    write(
      folder,
      'logs/1.jsonl',
      logOf(1, { withImage: true }) +
        log([user('Ask a helper'), ...delegation], { sessionId: sourceIdOf(1) }),
    );
    const child = subagentLog(
      'abc1234',
      [user('Inspect the chimney'), say('Sooty')].map((record) => ({ ...record, sessionId: sourceIdOf(1) })),
    );
    write(folder, 'logs/1/subagents/agent-abc1234.jsonl', child);
    succeed(folder, 'import', 'logs', '--as', 'ops');
    write(folder, 'logs/2.jsonl', logOf(2, { cwd: '/srv/shed' }).replaceAll('2026-06-01', '2026-06-03'));
    succeed(folder, 'build', 'logs');
    expect(published(folder)).toHaveLength(3);
    return folder;
  }
  const traces = (folder: string) =>
    [wordOf(1, 1), 'Sooty', 'media/']
      .flatMap((text) => mentions(folder, text))
      .filter((path) => !path.startsWith('assets'));

  test('remove takes a session, its subagent and its image out for good', () => {
    const folder = withSubagent();
    const copy = scratch();
    cpSync(join(folder, 'content'), copy, { recursive: true });
    expect(succeed(folder, 'remove', '00000001').match(/^Removed/gm)).toHaveLength(2);
    expect(traces(join(folder, 'content'))).toEqual([]);
    // As a merge with a teammate's store would.
    cpSync(copy, join(folder, 'content'), { recursive: true });
    expect(succeed(folder, 'build', 'logs')).toContain('removed: 2');
    expect(published(folder).map(({ id }) => id)).toEqual([idOf(2)]);
    expect([...traces(join(folder, 'content')), ...traces(join(folder, 'dist'))]).toEqual([]);
  });

  test.each([
    { projects: ['lamp'] },
    { projects: ['/srv/lamp'] },
    { sessions: [sourceIdOf(1)] },
    { people: ['OPS'] },
    { before: '2026-06-02' },
  ])('excluding %j hides the same, and keeps what is stored', (exclude) => {
    const folder = withSubagent();
    const before = store(folder);
    writeSettings(folder, { exclude });
    succeed(folder, 'build', 'logs');
    expect(published(folder).map(({ id }) => id)).toEqual([idOf(2)]);
    expect(traces(join(folder, 'dist'))).toEqual([]);
    expect(store(folder)).toEqual(before);
  });

  test('~ in an exclusion is this home, wherever it lies, and scan skips what import skips', () => {
    const folder = scratch();
    writeLog(folder, 1, { cwd: join(folder, 'home/personal/diary') });
    writeLog(folder, 2);
    writeLog(folder, 3);
    writeSettings(folder, { exclude: { projects: ['~/personal'], sessions: [idOf(2).split('-')[0]] } });
    expect(JSON.parse(succeed(folder, 'scan', 'logs', '--json')).sessions).toMatchObject([{ id: idOf(3) }]);
    expect(succeed(folder, 'import', 'logs')).toMatch(/1 added[^]*excluded: 2/);
    expect(listed(folder).map(({ id }) => id)).toEqual([idOf(3)]);
  });

  test.each(['client-*', '~/personal/**', './diary', 'diary/'])(
    'excluding %s, which cannot match, is an error',
    (pattern) => {
      const folder = scratch();
      writeLog(folder, 1);
      writeSettings(folder, { exclude: { projects: [pattern] } });
      expect(run(folder, 'import', 'logs').stderr).toMatch(/without wildcards[^]*exclude\.projects/);
      expect(existsSync(join(folder, 'content'))).toBe(false);
    },
  );

  test('excluding a repository keeps out every agent’s sessions in its checkout, then and later', () => {
    const folder = scratch();
    const meta = { cwd: '/srv/copy2', git: { repository_url: 'git@example.com:team/diary.git' } };
    write(folder, `logs/${nameOf(THREAD)}`, rollout(meta, turn('one', 'Dear diary')));
    writeLog(folder, 1, { cwd: '/srv/copy2' });
    writeLog(folder, 2);
    writeSettings(folder, { exclude: { projects: ['diary'] } });
    succeed(folder, 'import', 'logs');
    writeLog(folder, 3, { cwd: '/srv/copy2' });
    succeed(folder, 'import', 'logs/3.jsonl');
    expect(Object.keys(store(folder)).filter((path) => path.startsWith('sessions'))).toEqual([
      expect.stringContaining(idOf(2)),
    ]);
  });

  test('an excluded project never enters the store', () => {
    const folder = scratch();
    writeLog(folder, 1, { cwd: '/home/someone/diary/2026', withImage: true });
    writeSettings(folder, { exclude: { projects: ['~/diary'] } });
    expect(succeed(folder, 'import', 'logs')).toContain('excluded: 1');
    expect(existsSync(join(folder, 'content'))).toBe(false);
  });
});
