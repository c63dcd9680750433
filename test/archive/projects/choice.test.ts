import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeStore } from '../../e2e/archive.ts';
import { prompt, session, turn } from '../../builders.ts';
import { run, succeed } from '../../cli.ts';
import * as opencode from '../../ingest/readers/opencode/logs.ts';
import { idOf, logOf, wordOf, write, writeSettings } from '../../team.ts';
import { machine, PERSONAL } from './machine.ts';

function shopAndDiary() {
  const me = machine();
  me.repository('code/shop', 'git@example.com:acme/shop.git');
  me.work(1, 'code/shop', { withImage: true });
  me.work(2, 'code/shop/web');
  me.work(3, 'diary');
  return me;
}

describe('--local', () => {
  test('without a choice imports nothing, lists what it found and says how to choose', () => {
    const { folder, stored } = shopAndDiary();
    const { status, stderr } = run(folder, 'import', '--local');
    expect(status).toBe(1);
    expect(stderr).toMatch(/shop +2 sessions +2026-\d\d-\d\d +Trim wick/);
    expect(stderr).toMatch(/diary +1 session[^]*import --local --project shop[^]*--all-projects/);
    expect(stored()).toBe('');
  });

  test('takes a chosen project, names it, counts its images and remembers it for this archive alone', () => {
    const { folder, stored, projects, work } = shopAndDiary();
    write(folder, PERSONAL, '# mine\n');
    expect(succeed(folder, 'import', '--local', '--project', 'shop')).toMatch(
      /Projects +shop \(2\)\nImages +1 image[^]*project not chosen: 1/,
    );
    work(4, 'code/shop');
    expect(succeed(folder, 'import', '--local')).toMatch(/1 added.*\nProjects +shop \(3\)/);
    expect(projects()).toEqual({ 1: 'shop', 2: 'shop', 4: 'shop' });
    expect(stored()).not.toMatch(/diary|wick3x/);
    expect(readFileSync(join(folder, PERSONAL), 'utf8')).toMatch(/# mine[^]*- example.com\/acme\/shop\n/);
    expect(run(folder, 'import', '--local', '--store', 'other/content').status).toBe(1);
  });

  test('--all-projects chooses those of today, and scan chooses none', () => {
    const { folder, projects, work } = shopAndDiary();
    expect(
      JSON.parse(succeed(folder, 'scan', '--local', '--project', 'diary', '--json')).sessions,
    ).toHaveLength(1);
    expect(run(folder, 'import', '--local').status).toBe(1);
    succeed(folder, 'import', '--local', '--all-projects');
    work(4, 'job-hunt');
    work(5, 'diary/secret');
    succeed(folder, 'import', '--local');
    expect(projects()).toEqual({ 1: 'shop', 2: 'shop', 3: 'diary' });
  });

  test('a namesake of a chosen project is not chosen, and an unclear name is an error', () => {
    const { folder, projects, repository, work } = shopAndDiary();
    succeed(folder, 'import', '--local', '--project', 'shop');
    repository('mine/shop');
    work(4, 'mine/shop');
    succeed(folder, 'import', '--local');
    expect(projects()).toEqual({ 1: 'shop', 2: 'shop' });
    expect(run(folder, 'import', '--local', '--project', 'shop').stderr).toMatch(
      /acme\/shop and ~\/mine\/shop/,
    );
    expect(run(folder, 'import', '--local', '--project', 'shpo').stderr).toMatch(/"shpo".*acme\/shop, diary/);
  });

  test('takes the team’s projects unless the person excludes them, and named logs whatever their project', () => {
    const { folder, projects, work } = shopAndDiary();
    work(4, 'code/blog');
    write(folder, 'logs/5.jsonl', logOf(5));
    writeSettings(folder, { include: { projects: ['acme/shop', 'blog'] } });
    write(folder, PERSONAL, 'exclude: {projects: [blog]}');
    succeed(folder, 'import', '--local', 'logs');
    expect(projects()).toEqual({ 1: 'shop', 2: 'shop', 5: 'lamp' });
  });
});

test('a name in include.projects means the repository that the archive holds, and not its namesake', () => {
  const { folder, projects, repository, work } = shopAndDiary();
  writeSettings(folder, { include: { projects: ['shop'] } });
  succeed(folder, 'import', '--local');
  repository('mine/shop', 'git@example.com:mira/shop.git');
  repository('toys/shop');
  work(4, 'mine/shop');
  work(5, 'toys/shop');
  work(6, 'code/shop');
  succeed(folder, 'import', '--local');
  expect(projects()).toEqual({ 1: 'shop', 2: 'shop', 6: 'shop' });
});

test('a slip in the name of a project in the settings is pointed out', () => {
  const { folder } = shopAndDiary();
  writeSettings(folder, {
    include: { projects: ['acme/shpo', 'diary', 'billing'] },
    exclude: { projects: ['dairy'] },
  });
  const { stderr } = run(folder, 'import', '--local');
  expect(stderr).toMatch(
    /include.projects, "acme\/shpo".*"acme\/shop"[^]*exclude.projects, "dairy".*"diary"/,
  );
  expect(stderr).not.toContain('billing');
});

test('`--project .` in the home does not choose everything', () => {
  const { folder } = shopAndDiary();
  expect(run(folder, 'import', '--local', '--project', './home').stderr).toContain('is no repository');
});

describe('#private', () => {
  const tagged = (log: string) => log.replace(`${wordOf(1, 3)} please`, `${wordOf(1, 3)} #private`);

  test('keeps a session out of the store and of scan, without a trace', () => {
    const { folder, stored, work } = machine();
    work(1, 'shop', { turns: 3 }, tagged);
    writeSettings(folder, { redact: { words: ['private'] } });
    expect(succeed(folder, 'import', 'home/.claude')).toContain('#private: 1');
    expect(JSON.parse(succeed(folder, 'scan', 'home/.claude', '--json')).sessions).toEqual([]);
    expect(stored()).toBe('');
  });

  test('hides a session that an earlier release stored, and says how to delete it', () => {
    const { folder } = machine();
    const stored = session([turn([prompt('Dear diary #private')])]);
    writeStore(folder, [stored]);
    expect(run(folder, 'list')).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining(`remove ${stored.id}`),
    });
  });

  test.each([[['--project', 'diary']], [[]]])(
    'takes out a session whose project is not chosen, with %j',
    (choice) => {
      const { folder, stored, work } = shopAndDiary();
      succeed(folder, 'import', 'home/.claude');
      work(1, 'code/shop', { turns: 3, withImage: true }, tagged);
      expect(run(folder, 'import', '--local', ...choice).stdout).toContain(
        `taken out of the store: ${idOf(1)}`,
      );
      expect(stored()).not.toContain('wick1x');
    },
  );

  test('is seen in a database, whose other projects are only glanced at', () => {
    const { folder, at, stored } = machine();
    mkdirSync(at('.local/share/opencode'), { recursive: true });
    using database = opencode.openDatabase(at('.local/share/opencode/opencode.db'));
    const chat = [opencode.user('Dear diary'), opencode.reply([opencode.text('Go on')])];
    opencode.save(database, opencode.session(chat));
    succeed(folder, 'import', at('.local/share/opencode'));
    opencode.save(database, opencode.session([...chat, opencode.user('#private')]));
    expect(run(folder, 'import', '--local').stdout).toContain('taken out of the store');
    expect(stored()).not.toContain('Dear diary');
  });

  test('takes a stored session out with its images, and an older copy does not bring it back', () => {
    const { folder, stored, work } = machine();
    work(1, 'shop', { withImage: true });
    succeed(folder, 'import', '--local', '--project', 'shop');
    work(1, 'shop', { turns: 3, withImage: true }, tagged);
    expect(succeed(folder, 'import', '--local')).toContain(`taken out of the store: ${idOf(1)}`);
    write(folder, 'old.jsonl', logOf(1));
    succeed(folder, 'import', 'old.jsonl');
    expect(stored()).not.toMatch(/wick1x|media\//);
  });
});

test('excluding a stored session by the start of its id says each time how to delete it', () => {
  const { folder, stored, projects } = shopAndDiary();
  succeed(folder, 'import', 'home/.claude');
  writeSettings(folder, { exclude: { sessions: [idOf(1).slice(0, 11)], projects: ['diary'] } });
  const remove = ['remove', idOf(1), idOf(3)];
  for (const command of [['list'], ['scan'], ['import', 'home/.claude']])
    expect(run(folder, ...command).stderr).toContain(`sessionbook ${remove.join(' ')}`);
  expect(projects()).toEqual({ 2: 'shop' });
  succeed(folder, ...remove);
  expect(run(folder, 'list').stderr).toBe('');
  expect(stored()).not.toMatch(/wick[13]x/);
});
