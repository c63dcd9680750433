import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packOf, recordAt } from '../../../src/analysis/search/packs.ts';
import { nameOf } from '../../../src/archive/search-index/bundle-file.ts';
import { prompt, session, shell, step, turn } from '../../builders.ts';
import { readJson, succeed } from '../../cli.ts';
import { ROOT, scratch } from '../../folders.ts';
import { indexFilesWith, openSite, store } from './site.ts';

/** The same store, built from nothing. */
async function expectSameAsCold(folder: string, queries: string[]) {
  const cold = scratch();
  cpSync(join(folder, 'content'), join(cold, 'content'), { recursive: true });
  succeed(cold, 'build');
  const [updated, rebuilt] = [await openSite(folder), await openSite(cold)];
  for (const query of queries) expect(await updated.find(query), query).toEqual(await rebuilt.find(query));
}

test('a record is named by its very bytes, so that no site or browser keeps those of another release', async () => {
  const folder = scratch();
  store(folder, session([turn([prompt('Trim the wick')])]));
  succeed(folder, 'build');
  const [[, , , , [name]]] = (await openSite(folder)).reader.catalog.subjects;
  const pack = readFileSync(join(folder, 'dist/pagefind', packOf([name]).path));
  expect(nameOf(recordAt(pack, 0))).toBe(name);
});

describe('an archive too large for the first level', () => {
  const folder = scratch();
  const numbers = (name: string) => Array.from({ length: 25_000 }, (_, n) => `item${name}${n}`).join(' ');
  const bulky = (name: string, ...prompts: string[]) =>
    session(
      [
        turn([step([shell('seq', `${numbers(name)} common end`)])]),
        ...prompts.map((text) => turn([prompt(text)])),
      ],
      { id: name, sourceId: name },
    );
  const levels = () => readdirSync(join(folder, 'dist/pagefind')).filter((name) => name.startsWith('level-'));
  async function build(...changed: ReturnType<typeof bulky>[]) {
    store(folder, ...changed);
    succeed(folder, 'build');
    return openSite(folder);
  }

  test('finds a prefix whose words fill several chunks, and text where a passage was cut', async () => {
    const { ids, reader } = await build(
      bulky('a', 'dugong'),
      bulky('b', 'heron'),
      bulky('c'),
      bulky('d'),
      bulky('e'),
    );
    expect((await ids('ite')).sort()).toEqual(['a', 'b', 'c', 'd', 'e']);
    expect((await reader.fieldsWith('ite', true)).every(Boolean)).toBe(true);
    for (let n = 10_090; n < 10_130; n += 3)
      expect(await ids(`"itemc${n} itemc${n + 1} itemc${n + 2} itemc${n + 3}"`)).toEqual(['c']);
  });

  test('indexes a grown or added session alone', async () => {
    const before = levels();
    const { ids } = await build(
      bulky('a', 'dugong', 'common narwhal'),
      session([turn([prompt('common ibis')])], { id: 'f' }),
    );
    expect(levels()).toEqual(expect.arrayContaining(before));
    expect([await ids('narwhal'), await ids('dugong'), await ids('ibis')]).toEqual([['a'], ['a'], ['f']]);
    await expectSameAsCold(folder, ['common', '"common end"', 'comm', 'itema7']);
  });

  test('keeps no word that a session has lost, not even in an outdated copy', async () => {
    expect(indexFilesWith(folder, 'dugong')).not.toEqual([]);
    const { ids } = await build(bulky('a', 'common narwhal'));
    expect(await ids('dugong')).toEqual([]);
    expect(indexFilesWith(folder, 'dugong')).toEqual([]);
  });

  test('keeps nothing of a removed session', async () => {
    succeed(folder, 'remove', 'b');
    await build();
    expect([...indexFilesWith(folder, 'heron'), ...indexFilesWith(folder, 'itemb')]).toEqual([]);
    await expectSameAsCold(folder, ['common', 'heron', 'itemc24999']);
  });

  test('recovers from a cache that has lost files', async () => {
    rmSync(join(folder, '.sessionbook/content/search', levels()[0]!), { recursive: true });
    expect(succeed(folder, 'search', 'narwhal')).toContain('common narwhal');
  });

  test('leaves the site with --no-search', () => {
    succeed(folder, 'build', '--no-search');
    expect(existsSync(join(folder, 'dist/pagefind'))).toBe(false);
  });
});

const GENERATOR = join(ROOT, 'scripts/bench/corpus/generate.ts');

describe('a generated corpus', () => {
  const folder = scratch();
  type Needle = { id: string; file: string; prompt: string; tool: string };

  function generate(name: string, ...args: string[]): Needle[] {
    const text = join(ROOT, 'node_modules/@types/node');
    execFileSync(process.execPath, [
      GENERATOR,
      '--out',
      join(folder, name),
      '--seed',
      '7',
      '--text',
      text,
      ...args,
    ]);
    return readJson(folder, name, 'needles.json');
  }

  async function expectNeedles(needles: Needle[]) {
    const { find } = await openSite(folder);
    for (const needle of needles) {
      for (const [word, kind] of [
        [needle.prompt, 'prompt'],
        [needle.tool, 'output'],
      ] as const)
        expect((await find(word)).results).toMatchObject([{ sourceId: needle.id, hits: [{ kind }] }]);
    }
  }

  test('has each needle in its own session and no other, as sessions come, grow and go', async () => {
    const [grown, removed, ...others] = generate('logs', '--sessions', '60') as [Needle, Needle, ...Needle[]];
    succeed(folder, 'build', 'logs');
    await expectNeedles([grown, removed, ...others]);

    const added = generate('more', '--sessions', '1', '--first', '60');
    const log = join(folder, 'logs', grown.file);
    const last = JSON.parse(
      readFileSync(log, 'utf8')
        .trimEnd()
        .split('\n')
        .findLast((line) => line.includes('"parentUuid"'))!,
    );
    const message = { role: 'user', content: 'And now quokkafeed' };
    appendFileSync(
      log,
      `${JSON.stringify({ ...last, type: 'user', uuid: 'later', parentUuid: last.uuid, message })}\n`,
    );
    succeed(folder, 'build', 'logs', 'more');
    await expectNeedles([grown, { ...grown, prompt: 'quokkafeed' }, removed, ...others, ...added]);

    succeed(folder, 'remove', removed.id);
    succeed(folder, 'build');
    await expectNeedles([grown, ...others, ...added]);
    expect([removed.prompt, removed.tool].flatMap((word) => indexFilesWith(folder, word))).toEqual([]);
    await expectSameAsCold(folder, [
      'stream',
      'buffer length',
      '"is not"',
      'cmd:npm is:failed',
      'sock',
      removed.tool,
    ]);
  });
});
