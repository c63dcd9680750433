import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMAND, environment, filesBelow, readJson, run, start, succeed } from '../../cli.ts';
import { ROOT, scratch } from '../../folders.ts';
import { idOf, wordOf, write, writeLog, writeSettings } from '../../team.ts';

/** Paths with their content. The index is compared by its results elsewhere: its layout depends on its history. */
function site(folder: string) {
  const files = Object.entries(filesBelow(join(folder, 'dist')));
  return Object.fromEntries(
    files
      .filter(([path]) => !/^(\.sessionbook\.json|pagefind\/.*)$/.test(path))
      .map(([path, bytes]) => [path, bytes.toString()]),
  );
}

/** A cold build of the same store and settings, somewhere else. */
function rebuilt(folder: string) {
  const other = scratch();
  cpSync(folder, other, { recursive: true, filter: (path) => !/[\\/](dist|logs|\.sessionbook)$/.test(path) });
  succeed(other, 'build');
  return other;
}

const storedTurns = (folder: string) =>
  Object.fromEntries(
    Object.entries(filesBelow(join(folder, 'content/sessions')))
      .filter(([path]) => path.endsWith('.json'))
      .map(([, bytes]) => JSON.parse(bytes.toString()))
      .map(({ session, turns }) => [session.id, turns.length]),
  );

test('killed at 24 random points, a build loses nothing and the next one repairs the site', async () => {
  const folder = scratch();
  const sessions = Array.from({ length: 30 }, (_, n) => n);
  const grow = (turns: number) => sessions.forEach((n) => writeLog(folder, n, { turns }));
  grow(1);
  succeed(folder, 'build', 'logs');
  grow(2);
  const startedAt = performance.now();
  succeed(folder, 'build', 'logs');
  let duration = performance.now() - startedAt;

  const fractions = await fc.sample(fc.noBias(fc.integer({ min: 10, max: 100 })), { seed: 20, numRuns: 200 });
  let [kills, turns] = [0, 2];
  while (kills < 24) {
    const before = storedTurns(folder);
    grow(++turns);
    const child = start(folder, 'build', 'logs');
    const exit = once(child, 'exit');
    await Promise.race([setTimeout((duration * fractions.pop()!) / 100), exit]);
    child.kill('SIGKILL');
    const [code, signal] = await exit;
    if (signal) kills++;
    else {
      expect(code).toBe(0);
      duration *= 0.9;
    }

    const after = storedTurns(folder);
    const pages = site(folder);
    for (const n of sessions) {
      expect([before[idOf(n)], turns]).toContain(after[idOf(n)]);
      expect(pages[`sessions/${idOf(n)}/index.html`]).toMatch(/<\/html>\s*$/);
    }
  }

  succeed(folder, 'build', 'logs');
  expect(Object.values(storedTurns(folder))).toEqual(sessions.map(() => turns));
  expect(Object.keys(filesBelow(join(folder, 'content'))).filter((path) => !path.endsWith('.json'))).toEqual(
    [],
  );
  expect(site(folder)).toEqual(site(rebuilt(folder)));
  expect(succeed(folder, 'search', wordOf(7, turns))).toContain(idOf(7));
}, 600_000);

test('two builds at once both finish, with every session', async () => {
  const folder = scratch();
  for (let n = 0; n < 6; n++) writeLog(join(folder, n % 2 ? 'odd' : 'even'), n);
  const exits = await Promise.all(
    ['odd', 'even'].map((source) => once(start(folder, 'build', source), 'exit')),
  );
  expect(exits.map(([code]) => code)).toEqual([0, 0]);
  expect(Object.keys(storedTurns(folder))).toHaveLength(6);
  expect(site(folder)).toEqual(site(rebuilt(folder)));
});

test.skipIf(process.platform === 'win32')(
  'a write that runs out of room leaves the store and the site as they were',
  () => {
    const folder = scratch();
    writeLog(folder, 1);
    succeed(folder, 'build', 'logs');
    const [store, pages] = [filesBelow(join(folder, 'content')), site(folder)];
    writeLog(folder, 1, { turns: 200 });
    // A limit on file size cuts a write short, just as a full disk does.
    const limited = spawnSync(
      'sh',
      ['-c', 'ulimit -f 64; exec "$@"', 'sh', process.execPath, COMMAND, 'build', 'logs'],
      { cwd: folder, env: environment(folder), encoding: 'utf8' },
    );
    expect(limited).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('the store and the site are intact'),
    });
    expect([filesBelow(join(folder, 'content')), site(folder)]).toEqual([store, pages]);
    succeed(folder, 'build', 'logs');
    expect(storedTurns(folder)).toEqual({ [idOf(1)]: 200 });
  },
);

test('a build that fails leaves the previous site, and names the place of a leak', () => {
  const folder = scratch();
  writeLog(folder, 1);
  succeed(folder, 'build', 'logs');
  const before = filesBelow(join(folder, 'dist'));
  writeLog(folder, 2);
  const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'.split('').reverse().join('')].join('_');
  writeSettings(folder, { title: token });
  const { status, stderr } = run(folder, 'build', 'logs');
  expect(status).toBe(1);
  expect(stderr).toMatch(/The setting `title` would publish/);
  expect(stderr).not.toContain(token);
  expect(filesBelow(join(folder, 'dist'))).toEqual(before);
});

test('files deleted from the site come back, and files added to it stay', () => {
  const folder = scratch();
  writeLog(folder, 1);
  succeed(folder, 'build', 'logs');
  write(folder, 'dist/CNAME', 'archive.example.com');
  const before = site(folder);
  rmSync(join(folder, `dist/sessions/${idOf(1)}/session.md`));
  writeFileSync(join(folder, 'dist/index.html'), '');
  succeed(folder, 'build');
  expect(site(folder)).toEqual(before);
  expect(succeed(folder, 'build')).toContain('already up to date');
});

test('after any changes, an incremental build equals a cold one', async () => {
  const cwdOf = (session: number) => (session % 2 ? '/srv/lamp' : '/srv/stove');
  const n = fc.integer({ min: 1, max: 5 });
  const settings = fc.record(
    {
      title: fc.constant('Lamps'),
      language: fc.constant('zh'),
      projects: fc.constant({ Light: ['lamp'] }),
      exclude: fc.constant({ sessions: [idOf(2)] }),
      redact: fc.constantFrom({ words: [wordOf(1, 1)] }, { omit: ['toolOutput' as const] }),
    },
    { requiredKeys: [] },
  );
  const change = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.tuple(n, n).map(
        ([session, turns]) =>
          (folder: string) =>
            writeLog(folder, session, { turns, withImage: session === 3, cwd: cwdOf(session) }),
      ),
    },
    { weight: 2, arbitrary: settings.map((value) => (folder: string) => writeSettings(folder, value)) },
    {
      weight: 1,
      arbitrary: n.map((session) => (folder: string) => void run(folder, 'remove', idOf(session))),
    },
    { weight: 1, arbitrary: fc.constant((folder: string) => void succeed(folder, 'build', '--no-search')) },
    {
      weight: 1,
      arbitrary: fc
        .constantFrom('.sessionbook', 'dist')
        .map((name) => (folder: string) => rmSync(join(folder, name), { recursive: true })),
    },
  );
  const property = fc.property(fc.array(change, { minLength: 5, maxLength: 5 }), (changes) => {
    const folder = scratch();
    for (const session of [1, 2, 3])
      writeLog(folder, session, { turns: 1, withImage: session === 3, cwd: cwdOf(session) });
    succeed(folder, 'build', 'logs');
    for (const apply of changes) {
      apply(folder);
      succeed(folder, 'build', 'logs');
    }
    const cold = rebuilt(folder);
    expect(site(folder)).toEqual(site(cold));
    for (const query of ['trim', 'file:flame1.ts', wordOf(1, 1), wordOf(2, 2)]) {
      expect(succeed(folder, 'search', query, '--json')).toEqual(succeed(cold, 'search', query, '--json'));
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 4, endOnFailure: true });
}, 600_000);

test('nothing that another release built is left after an upgrade', () => {
  const release = scratch();
  for (const name of ['lib', 'public', 'scripts', 'package.json'])
    cpSync(join(ROOT, name), join(release, name), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(release, 'node_modules'), 'junction');
  const program = { ...readJson(release, 'lib/program.json'), version: '0.0.1', id: 'older', cacheKeys: {} };
  write(release, 'lib/program.json', JSON.stringify(program));
  for (const [path, bytes] of Object.entries(filesBelow(join(release, 'lib/site'))))
    write(release, `lib/site/${path}`, bytes.toString().replaceAll('no-referrer', 'older-template'));

  const folder = scratch();
  for (const session of [1, 2]) writeLog(folder, session);
  const command = [join(release, relative(ROOT, COMMAND)), 'build', 'logs'];
  expect(spawnSync(process.execPath, command, { cwd: folder, env: environment(folder) }).status).toBe(0);
  expect(site(folder)[join('sessions', idOf(1), 'index.html')]).toContain('older-template');

  succeed(folder, 'build', 'logs');
  const cold = rebuilt(folder);
  expect(site(folder)).toEqual(site(cold));
  expect(filesBelow(join(folder, 'dist/pagefind'))).toEqual(filesBelow(join(cold, 'dist/pagefind')));
});
