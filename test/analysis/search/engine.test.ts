import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { splitAtMarks } from '../../../src/analysis/search/snippet.ts';
import { run, succeed } from '../../cli.ts';
import { hasSamples, SAMPLES, scratch } from '../../folders.ts';
import { storeArchive } from './sessions.ts';
import { openSite, type SiteSearch } from './site.ts';

const folder = scratch();
let site: SiteSearch;

beforeAll(async () => {
  storeArchive(folder);
  succeed(folder, 'build');
  site = await openSite(folder);
});

test.each([
  ['backoff', 't1-s1', 'reasoning', 'backoff'],
  ['LAN-4821', 't1', 'prompt', 'LAN-4821'],
  ['4821', 't1', 'prompt', '4821'],
  ['C++', 't1', 'prompt', 'C++'],
  ['--runInBand', 't1-s1-c2', 'command', '--runInBand'],
  ['"error: cannot find module"', 't1-s1-c2', 'output', 'Error: Cannot find module'],
  ['"cannot find mod', undefined, undefined, undefined],
  ['left-pad', 't1-s1-c2', 'output', 'left-pad'],
  ['trimWickLength', 't1-s2-c1', 'diff', 'trimWickLength'],
  ['trimwicklength', 't1-s2-c1', 'diff', 'trimWickLength'],
  ['WickLength', 't1-s2-c1', 'diff', 'WickLength'],
  ['wicklength', 't1-s2-c1', 'diff', 'WickLength'],
  ['WickLenGth', 't1-s2-c1', 'diff', 'WickLength'],
  ['WickL', 't1-s2-c1', 'diff', 'WickL'],
  ['"parseHTML"', 't1-s2-c1', 'diff', 'parseHTML'],
  ['"WickLen"', undefined, undefined, undefined],
  ['limits.md#', 't1-s1-c1', 'read', 'limits.md'],
  ['trimWi', 't1-s2-c1', 'diff', 'trimWi'],
  ['html', 't1-s2-c1', 'diff', 'HTML'],
  ['burn_rate', 't1-s2-c1', 'diff', 'burn_rate'],
  ['net/retry.ts', 't1-s2-c1', 'change', 'net/retry.ts'],
  ['shop/src/net/retry.ts', 't1-s2-c1', 'change', 'shop/src/net/retry.ts'],
  ['src\\net\\retry.ts', 't1-s2-c1', 'change', 'src/net/retry.ts'],
  ['limits.md', 't1-s1-c1', 'read', 'limits.md'],
  ['灯笼', 't1-s3', 'answer', '灯笼'],
  ['缓存失效', 't1-s3', 'answer', '缓存失效'],
  ['明るさ', 't1-s3', 'answer', '明るさ'],
  ['"问题, 提灯"', 't1-s3', 'answer', '问题。提灯'],
  ['笼', 't1-s3', 'answer', '笼'],
  ['ﾃﾞｰﾀﾍﾞｰｽ', 't1-s3', 'answer', 'データベース'],
  ['ゲートウェイ', 't1-s3', 'answer', 'ｹﾞｰﾄｳｪｲ'],
  ['cafe', 't1-s3', 'answer', 'Café'],
  ['прив', 't1-s3', 'answer', 'Прив'],
  ['🎉', 't1-s3', 'answer', '🎉'],
  ['payment', undefined, 'title', 'payment'],
  ['slow-cart', undefined, 'about', 'slow-cart'],
])('%s lands on %s', async (query, anchor, kind, marked) => {
  const { results } = await site.find(query);
  const firstHits = results.map(({ hits: [hit] }) => [
    hit!.id,
    hit!.anchor,
    hit!.kind,
    splitAtMarks(hit!.snippet, hit!.marks)[1],
  ]);
  expect(firstHits).toEqual(kind ? [['checkout', anchor, kind, marked]] : []);
});

test.each([
  // A prompt ranks above output, and a whole word above a longer one, though `deploy` is newer.
  ['timeout', ['checkout', 'deploy']],
  ['checkout', ['checkout', 'deploy']],
  ['"checkout"', ['checkout']],
  // A pasted message outranks a prompt that merely has its words.
  ['cannot find module', ['checkout', 'deploy']],
  ['module find cannot', ['deploy', 'checkout']],
  ['project：blog after:2026/4/9', ['deploy']],
  ['backoff zeppelin', ['checkout']],
  ['backoff shipped', []],
  ['backoffs', []],
  ['ackoff', []],
  ['缓效', []],
  ['onlyinabody', []],
  ['breaker', ['fork']],
  ['postmortem', ['outage']],
  ['constructor __proto__', ['deploy']],
  ['project:blog', ['deploy']],
  ['timeout project:blog project:shop', ['checkout', 'deploy']],
  ['by:mira', ['deploy']],
  ['by:"mira tan"', ['checkout']],
  ['agent:codex', ['deploy']],
  ['timeout model:opus', ['checkout']],
  ['file:retry.ts', ['deploy', 'checkout']],
  ['file:lib/retry.ts', ['deploy']],
  ['file:other.ts', []],
  ['cmd:"git push"', ['deploy']],
  ['cmd:timeout', []],
  ['cmd:npm is:failed', ['checkout']],
  ['is:failed', ['checkout']],
  ['timeout after:2026-04-10', ['deploy']],
  ['timeout before:2026-04-10', ['checkout']],
  ['after:2026-03 before:2026-04', ['fork', 'checkout']],
  ['4f2a91c07be3', ['deploy']],
  ['4F2A91C07BE35D1A9C8E7F60B2D4A6C8E0F1A3B5', ['deploy']],
  ['4f2a91d07be3', []],
  ['202603141', []],
  ['file:///srv/app.js', ['deploy']],
  ['by:noor', ['outage']],
  ['haddad postmortem', ['outage']],
  ['after:2025-11-20 before:2025-11-21', ['outage']],
  ['postmortem after:2026', []],
  ['timeout file:', ['checkout', 'deploy']],
  ['', []],
  ['(*[', []],
])('%s finds %j', async (query, ids) => {
  expect(await site.ids(query)).toEqual(ids);
});

test.each([
  ['model:gpt-9', 'text', [['deploy']]],
  ['is:open', 'text', [['deploy']]],
  ['before:hover', 'text', [['deploy']]],
  ['model:gpt-9 project:blog', 'text', [['deploy']]],
  ['model:gpt-9 project:shop', undefined, []],
  [
    'Why did we change the backoff after the timeout?',
    'partial',
    [
      ['checkout', 'change', 'after'],
      ['deploy', 'change', 'backoff', 'after'],
    ],
  ],
  ['timeout unicorn? project:blog', 'partial', [['deploy', 'unicorn']]],
  ['"git push" backoff', 'partial', [['deploy', 'backoff']]],
  ['为什么灯笼会熄灭', 'partial', [['checkout', '熄灭']]],
  ['why is the unicorn', undefined, []],
  ['unicorn griffin project:blog', undefined, []],
])('%s falls back to %s', async (query, expected, rows) => {
  const { results, fallback } = await site.find(query);
  expect([fallback, results.map(({ id, missing = [] }) => [id, ...missing])]).toEqual([expected, rows]);
});

test.each(['no such file', 'permission denied', 'such file: permission'])(
  '%s in a row outranks its words strewn over titles',
  async (query) => {
    const ids = await site.ids(query);
    expect([ids[0], ids.length]).toEqual(['strewn-0', 8]);
  },
);

test('a hit in a subagent is grouped with its session, and opens its own page', async () => {
  const { results } = await site.find('zeppelin');
  expect(results).toMatchObject([
    {
      id: 'checkout',
      hits: [{ id: 'helper', title: 'Adapter survey', url: 'sessions/helper/?mark=zeppelin#t1-s1-c1' }],
    },
  ]);
});

test('words that stand together are marked as one', async () => {
  const [hit] = (await site.find('cannot find module')).results[0]!.hits;
  expect(splitAtMarks(hit!.snippet, hit!.marks)).toEqual(['Error: ', 'Cannot find module', " 'left-pad'"]);
  expect(hit!.url).toBe('sessions/checkout/?mark=Cannot+find+module#t1-s1-c2');
});

test('a match in the title alone comes with the start of the first prompt', async () => {
  expect((await site.find('payment')).results[0]!.opening).toMatch(/^Why does checkout/);
});

test('changed files link to their history', async () => {
  const { files } = await site.find('retry.ts');
  expect(files.map(({ url }) => url)).toEqual([
    'files/?path=lib%2Fretry.ts&project=blog',
    'files/?path=src%2Fnet%2Fretry.ts&project=shop',
  ]);
});

test('a file is listed even when its session is not among the first', async () => {
  expect((await site.find('shelf')).files).toMatchObject([
    { path: 'shelf.css', snippet: 'shelf.css', marks: [[0, 5]] },
  ]);
});

test('no query reaches beyond the project that a search is confined to', async () => {
  const { results } = await site.find('timeout project:shop project:blog', 'blog');
  expect(results.map(({ id }) => id)).toEqual(['deploy']);
  expect((await site.find('postmortem', 'blog')).results).toEqual([]);
});

test('a phrase reads no session that only has its words', async () => {
  const fresh = await openSite(folder);
  expect(await fresh.ids('"shelf sweep"')).toEqual([]);
  expect(fresh.reads.filter((path) => path.startsWith('text/'))).toEqual([]);
});

describe('the command', () => {
  const json = (at: string, ...args: string[]) => JSON.parse(succeed(at, 'search', '--json', ...args));

  test.each(['retry.ts', 'is:failed', 'sweep unicorn'])(
    'gives the results of the site for %s',
    async (query) => {
      const { files, results, fallback } = json(folder, query);
      expect({ files, results, fallback }).toEqual(await site.find(query));
    },
  );

  test('needs no site, and keeps to its limit', () => {
    const bare = scratch();
    storeArchive(bare);
    const { results, hasMore } = json(bare, 'sweep', '--limit', '2', '--all-hits');
    expect(results.map(({ hits }: { hits: [] }) => hits.length)).toEqual([5, 5]);
    expect(hasMore).toBe(true);
    expect(existsSync(join(bare, 'dist'))).toBe(false);
  });

  test('prints each hit with its address, and restores the quotes that a shell took', () => {
    expect(succeed(folder, 'search', 'find module', 'by:mira tan')).toBe(
      "Repair the payment step\ncheckout  2026-03-02  shop  Mira Tan\n  t1-s1-c2 output (failed): Error: Cannot find module 'left-pad'\n",
    );
  });

  test('refuses a filter that cannot be meant', () => {
    const { status, stderr } = run(folder, 'search', 'after:2026-02-30');
    expect([status, stderr]).toEqual([1, expect.stringContaining('after:2026-02-30 needs a date')]);
  });

  test('offers the query that was probably meant', () => {
    expect(run(folder, 'search', 'projet:blgo', 'timeout').stderr).toContain('project:blog timeout');
  });

  test('searches an empty store', () => {
    expect(json(scratch(), 'anything').results).toEqual([]);
  });
});

test.skipIf(!hasSamples)('finds every word that the mixed-language sample asks for', async () => {
  const sample = scratch();
  succeed(sample, 'build', join(SAMPLES, 'awkward/cjk-and-identifiers/projects'));
  const { ids } = await openSite(sample);
  for (const query of '灯笼 缓存失效 提灯 trimWickLength wick_burn_rate LAN-4821 flame.config.ts C++'.split(
    ' ',
  ))
    expect(await ids(query), query).toHaveLength(1);
});
