import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withCacheLock } from '../../../src/archive/workspace/cache.ts';
import { findStore } from '../../../src/archive/workspace/find-archive.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { COMMAND, environment, run, succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, published, wordOf, write, writeLog, writeSettings } from '../../team.ts';

afterEach(() => vi.unstubAllEnvs());

describe('settings', () => {
  function open(team: object, extra: object, personal: object) {
    const folder = scratch();
    vi.stubEnv('XDG_CONFIG_HOME', folder);
    writeSettings(folder, team);
    write(folder, 'mine/extra.json', JSON.stringify(extra));
    write(folder, 'sessionbook/settings.yaml', JSON.stringify(personal));
    return openWorkspace({
      storeDir: join(folder, 'content'),
      settingsFile: join(folder, 'mine/extra.json'),
    });
  }

  test('--config and personal settings add to the team’s rules, and drop none', async () => {
    const { settings } = await open(
      {
        title: 'Team',
        language: 'zh',
        redact: { words: ['a'], omit: ['images'] },
        exclude: { before: '2026-02-01', after: '2026-09-01' },
      },
      {
        title: 'Mine',
        logo: 'logo.svg',
        redact: { words: ['b'], omit: [] },
        exclude: { before: '2026-01-01' },
      },
      { redact: { words: ['c'] }, exclude: { projects: ['diary'], after: '2026-08-01' } },
    );
    expect(settings).toMatchObject({
      title: 'Mine',
      language: 'zh',
      logo: expect.stringMatching(/mine.logo\.svg$/),
      redact: { words: ['a', 'b', 'c'], omit: ['images'] },
      exclude: { projects: ['diary'], before: '2026-02-01', after: '2026-08-01' },
    });
  });

  test('neither can allow what the team masks', async () => {
    const allow = { redact: { allow: ['a'] } };
    await expect(open({}, allow, {})).rejects.toThrow(/redact\.allow in .*extra\.json/);
    await expect(open({}, {}, allow)).rejects.toThrow(/settings\.yaml[^]*allow/);
  });
});

describe('the archive is found upwards', () => {
  test.each([
    ['sessionbook.config.yaml', 'docs/a', 'content'],
    ['content/format.json', 'content/sessions/_', 'content'],
    ['content/notes/a.md', 'content/notes', 'content'],
    ['kept/format.json', 'kept/sessions', 'kept'],
    ['content/page.md', 'docs', 'docs/content'],
  ])('with %s, from %s, at %s', (mark, start, store) => {
    const folder = scratch();
    write(folder, mark, '{}');
    mkdirSync(join(folder, start), { recursive: true });
    expect(findStore(join(folder, start))).toBe(join(folder, store));
  });

  test('a build in content/notes uses the one store, its settings and its site', () => {
    const folder = scratch();
    const notes = join(folder, 'content/notes');
    mkdirSync(notes, { recursive: true });
    writeLog(folder, 1);
    writeLog(folder, 2);
    writeSettings(folder, { exclude: { sessions: [idOf(2)] } });
    succeed(notes, 'build', '../../logs', '--no-search');
    expect(published(folder).map(({ id }) => id)).toEqual([idOf(1)]);
    expect(existsSync(join(notes, 'content'))).toBe(false);
  });
});

test('a mistyped --store does not replace a real site with the demo', () => {
  const folder = scratch();
  writeLog(folder, 1);
  succeed(folder, 'build', 'logs', '--no-search');
  expect(run(folder, 'build', '--store', 'contnet')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/contnet is empty or missing.*--store/),
  });
  expect(published(folder).map(({ id }) => id)).toEqual([idOf(1)]);
});

test('nor an encrypted one that does not show its sessions', () => {
  const folder = scratch();
  write(
    folder,
    'dist/.sessionbook.json',
    JSON.stringify({ key: '', base: '/', pieces: { 'lock.json': ['', 0] } }),
  );
  expect(run(folder, 'build', '--store', 'contnet').stderr).toContain('the demo would replace');
});

test.skipIf(process.platform === 'win32')(
  'list, search and export work in a read-only checkout and home',
  ({ skip }) => {
    // Permissions do not hold for root.
    const node =
      process.getuid?.() === 0
        ? ['--import', 'data:text/javascript,process.setuid(65534)', COMMAND]
        : [COMMAND];
    skip(spawnSync(process.execPath, [...node, '--version']).status !== 0, 'only root can read the program');
    const folder = scratch();
    writeLog(folder, 1);
    succeed(folder, 'import', 'logs');
    execFileSync('chmod', ['-R', 'a=rX', folder]);
    try {
      for (const args of [['list'], ['search', wordOf(1, 2)], ['export', 'latest']]) {
        const env = { ...environment(folder), XDG_CACHE_HOME: undefined };
        expect(
          spawnSync(process.execPath, [...node, ...args], { cwd: folder, env, encoding: 'utf8' }),
        ).toMatchObject({
          status: 0,
          stdout: expect.stringContaining(idOf(1)),
        });
      }
    } finally {
      execFileSync('chmod', ['-R', 'u+w', folder]);
    }
  },
);

test('an import with another TMPDIR waits for the same lock', async () => {
  const folder = scratch();
  writeLog(folder, 1);
  const workspace = await openWorkspace({ storeDir: join(folder, 'content') });
  const { ended } = await withCacheLock(workspace, 'store', async () => {
    const env = { ...environment(folder), TMPDIR: scratch() };
    const child = spawn(process.execPath, [COMMAND, 'import', 'logs'], { cwd: folder, env });
    const exit = once(child, 'exit');
    expect(String(await Promise.race([once(child.stderr, 'data'), exit]))).toContain('Waiting for another');
    return { ended: exit };
  });
  expect(await ended).toEqual([0, null]);
});
