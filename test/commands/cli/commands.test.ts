import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isNewEnough } from '../../../scripts/node.mjs';
import { environment, filesBelow, run, succeed } from '../../cli.ts';
import { ROOT, scratch } from '../../folders.ts';
import { idOf, logOf, published, write, writeLog, writeSettings } from '../../team.ts';

const failure = (message: string | RegExp) => ({ status: 1, stderr: expect.stringMatching(message) });

test('with no source and no store, the demo is built and stays out of the store', () => {
  const folder = scratch();
  write(folder, 'home/.claude/projects/lamp/1.jsonl', logOf(1));
  const output = succeed(folder, 'build');
  expect(output).toMatch(/Demo[^]*sessionbook serve[^]*sessionbook build --local/);
  expect(published(folder).filter(({ parent }) => !parent).length).toBeGreaterThanOrEqual(8);
  expect(published(folder).map(({ id }) => id)).not.toContain(idOf(1));
  expect(existsSync(join(folder, 'content'))).toBe(false);

  succeed(folder, 'build', '--local', '--project', 'lamp');
  expect(published(folder).map(({ id }) => id)).toEqual([idOf(1)]);
  expect(
    Object.keys(filesBelow(join(folder, 'dist'))).filter(
      (path) => /^(sessions|notes)\/.*\//.test(path) && !path.includes(idOf(1)),
    ),
  ).toEqual([]);
});

test('npm scripts take paths from where they were typed', () => {
  const folder = scratch();
  writeLog(folder, 1);
  const args = ['--prefix', ROOT, 'run', '-s', 'build', '--', 'logs', '--store', 'kept', '--out', 'site'];
  const { stdout } = spawnSync('npm', args, { cwd: folder, env: environment(folder), encoding: 'utf8' });
  expect(stdout).toContain('npm run serve -- --out site --store kept');
  expect(published(folder, 'site')).toHaveLength(1);
  expect(existsSync(join(folder, 'kept/sessions'))).toBe(true);
});

describe('mistakes', () => {
  test('a missing source, one without logs, and no source at all', () => {
    const folder = scratch();
    write(folder, 'papers/notes.txt', 'hello');
    expect(run(folder, 'build', 'nowhere')).toMatchObject(failure(/nowhere does not exist/));
    expect(run(folder, 'build', 'papers')).toMatchObject(failure(/No session logs were found/));
    expect(run(folder, 'import')).toMatchObject(failure(/import --local/));
    expect(run(folder, 'import', '--local')).toMatchObject(failure(/found no agent's home/));
    expect(existsSync(join(folder, 'dist'))).toBe(false);
  });

  test('a flag typed as a query is shown the way to search for it', () => {
    const folder = scratch();
    write(folder, 'logs/1.jsonl', logOf(1).replace('npm test', 'git push --force'));
    succeed(folder, 'import', 'logs');
    expect(run(folder, 'search', '--force')).toMatchObject(failure(/sessionbook search -- --force/));
    expect(succeed(folder, 'search', '--', '--force')).toContain('git push --force');
  });

  test('--out spares foreign folders, the store and the sources', () => {
    const folder = scratch();
    writeLog(folder, 1);
    write(folder, 'papers/notes.txt', 'hello');
    succeed(folder, 'build', 'logs');
    writeLog(join(folder, 'dist'), 2);
    symlinkSync(folder, join(folder, 'papers/link'));
    const refusals: [string[], RegExp][] = [
      [['logs', '--out', 'papers'], /did not create it/],
      [['logs', '--out', 'papers/notes.txt'], /not a folder/],
      [['logs', '--out', '.'], /which holds/],
      [['logs', '--out', 'papers/link/logs'], /which holds/],
      [['logs', '--out', 'content/site'], /inside the store/],
      [['dist/logs'], /which holds/],
      [['logs', '--store', 'dist/content'], /which holds/],
    ];
    for (const [args, message] of refusals)
      expect(run(folder, 'build', ...args)).toMatchObject(failure(message));
    expect(readFileSync(join(folder, 'papers/notes.txt'), 'utf8')).toBe('hello');
  });

  test.each([
    ['list --store logs/1.jsonl', /1\.jsonl is not a folder.*--store/],
    ['search lamp --store logs/1.jsonl/content', /1\.jsonl is not a folder/],
    ['build --store logs/1.jsonl', /1\.jsonl is not a folder/],
    ['list --store .', /holds one\. Pass --store .*content/],
    ['list --store=', /Expected a path/],
    ['list --config logs', /logs is no settings file/],
    ['list --config gone.yaml', /gone\.yaml does not exist/],
    ['serve --out logs/1.jsonl/site', /1\.jsonl is not a folder.*--out/],
    ...(process.platform === 'linux' ? [['build logs --out /proc/x/y', /cannot be made/] as const] : []),
    ['serve --port 70000', /Expected a port/],
    ['mcp --output logs/1.jsonl', /not a folder.*--output/],
    ['build --as ann', /Name them, or pass --local/],
  ])('%s', (command, message) => {
    const folder = scratch();
    writeLog(folder, 1);
    write(folder, 'content/format.json', '{"format":1}');
    expect(run(folder, ...command.split(' '))).toMatchObject(failure(message));
  });

  test('a store that is not there is named', () => {
    expect(run(scratch(), 'list', '--store', 'contnet').stderr).toContain('contnet does not exist');
  });

  test('a damaged line is a warning with file and line, and fails every --strict run', () => {
    const folder = scratch();
    write(folder, 'logs/1.jsonl', logOf(1).split('\n').with(2, '{"half').join('\n'));
    expect(run(folder, 'import', 'logs')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('warning: logs/1.jsonl:3: '),
    });
    expect(run(folder, 'build', 'logs', '--strict')).toMatchObject(failure(/1\.jsonl:3: [^]*--strict/));
    expect(published(folder)).toHaveLength(1);
  });

  test('bad settings name the file and the key', () => {
    const folder = scratch();
    writeSettings(folder, { acent: 'red', exclude: { before: 'May' } });
    expect(run(folder, 'build')).toMatchObject(
      failure(/sessionbook\.config\.json[^]*acent[^]*exclude\.before/),
    );
  });

  test('an unknown or ambiguous session', () => {
    const folder = scratch();
    writeLog(folder, 1);
    writeLog(folder, 2);
    succeed(folder, 'import', 'logs');
    expect(run(folder, 'remove', 'ffff')).toMatchObject(failure(/No session matches "ffff"/));
    expect(run(folder, 'remove', '0000')).toMatchObject(
      failure(new RegExp(`ambiguous[^]*${idOf(1)}[^]*${idOf(2)}`)),
    );
  });
});

test.each([
  ['json', '\ufeff{\r\n"title": "Lamps"\r\n}'],
  ['yaml', '\ufefftitle: Lamps\r\n'],
  ['mjs', 'export default { title: "Lamps" }'],
  ['ts', 'const title: string = "Lamps"; export default { title }'],
])('settings can be written as %s', (extension, content) => {
  const folder = scratch();
  writeLog(folder, 1);
  write(folder, `sessionbook.config.${extension}`, content);
  succeed(folder, 'build', 'logs', '--no-search');
  expect(readFileSync(join(folder, 'dist/index.html'), 'utf8')).toMatch(/<title>[^<]*Lamps/);
});

test('init writes valid settings, keeps raw logs out of git and overwrites nothing', () => {
  const folder = scratch();
  write(folder, '.gitignore', '/mine\r\n/dist/\r\n');
  mkdirSync(join(folder, 'home'));
  expect(succeed(folder, 'init')).toMatch(
    /Wrote +sessionbook\.config\.yaml\nWrote +\.github.*\nExtended +\.gitignore/,
  );
  const written = filesBelow(folder);
  expect(succeed(folder, 'init').match(/^Kept/gm)).toHaveLength(3);
  expect(filesBelow(folder)).toEqual(written);

  writeLog(folder, 1);
  write(folder, 'mine', '');
  write(folder, 'session.v4.jsonl.zstd', '');
  succeed(folder, 'build', 'logs', '--no-search');
  spawnSync('git', ['init'], { cwd: folder });
  const { stdout } = spawnSync('git', ['status', '--short'], { cwd: folder, encoding: 'utf8' });
  expect(stdout.match(/\S+$/gm)).toEqual(['.github/', '.gitignore', 'content/', 'sessionbook.config.yaml']);
});

test('outside an archive, a command says how to name one', () => {
  expect(run(scratch(), 'list').stderr).toMatch(/no archive here.*--store/);
});

test('a build without logs does not say that nothing is masked', () => {
  const folder = scratch();
  writeLog(folder, 1);
  expect(succeed(folder, 'import', 'logs')).toContain('Masked');
  expect(succeed(folder, 'build', '--no-search')).not.toContain('Masked');
});

test('every command has help with an example', () => {
  const folder = scratch();
  const names = succeed(folder, '--help')
    .split('Publish:')[1]!
    .match(/(?<=^ {2})(?!help|sessionbook)[a-z]+/gm)!;
  expect(names).toContain('build');
  for (const name of names)
    expect(succeed(folder, name, '--help')).toMatch(new RegExp(`Examples?:\\n +sessionbook ${name}`));
});

test('the launcher knows which Node releases will do', () => {
  const versions = ['20.20.2', '22.9.0', '22.23.4', '23.11.0', '24.9.0', '24.16.0', '26.0.0', '28.1.0'];
  expect(versions.filter(isNewEnough)).toEqual(['22.23.4', '24.16.0', '26.0.0', '28.1.0']);
});
