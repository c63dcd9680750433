// A small team's store, written directly, for tests of the archive-wide pages.
import { afterAll, beforeAll, expect } from 'vitest';
import type { ArchivedSession } from '../../src/model/session.ts';
import { encodeSession } from '../../src/archive/store/format.ts';
import { sessionFile } from '../../src/archive/store/layout.ts';
import { call, edit, prompt, session, shell, step, text, turn } from '../builders.ts';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { write } from '../team.ts';
import { accessibilityViolations, openPage, PHONE, scrollsSideways } from './browser.ts';

const usage = { input: 1000, output: 200, cacheRead: 5000, cacheWrite: 0 };

function on(day: string, turns: Parameters<typeof session>[0], more: Partial<ArchivedSession>) {
  const startedAt = Date.parse(`${day}T10:00:00Z`);
  const timed = turns.map((each) => ({ ...each, startedAt, endedAt: startedAt + 60_000 }));
  return session(timed, { startedAt, sourceId: more.id, ...more });
}

export const HOSTILE = '<img src=x onerror=alert(1)> $& "quoted"';
export const LONG_PATH = `${'deeply/nested/'.repeat(12)}a&b #1?.ts`;

export const SESSIONS = [
  on(
    '2026-03-02',
    [
      turn([
        prompt('Round the cart total'),
        step([call({ kind: 'read', path: 'src/cart.ts' }, { output: 'let total' })], {
          model: 'large',
          usage,
        }),
        step([
          text('The cause is that cents are never rounded.'),
          edit('src/cart.ts', '-let total\n+const rounded'),
          shell('npm test', 'Tests  1 failed (1)', 1),
        ]),
        step([
          call({ kind: 'delegate', description: 'Check' }, { subagents: ['cccc0000'] }),
          text('One test fails.'),
        ]),
      ]),
    ],
    { id: 'aaaa0001', title: 'Cart rounding', person: 'demo-one' },
  ),
  on('2026-03-02', [turn([prompt('Check'), step([edit('src/tax.ts')], { model: 'small', usage })])], {
    id: 'cccc0000',
    title: 'A subagent',
    parent: 'aaaa0001',
  }),
  on(
    '2026-03-20',
    [
      turn([
        prompt('Add coupons'),
        step([
          edit('src/cart.ts', '+x', { status: 'failed' }),
          edit('src/cart.ts', '+coupon\n+code\n+field'),
        ]),
        step([
          shell('npm test', 'Tests  2 passed (2)'),
          shell('git commit -m Coupons', '[main 1a2b3c4] Coupons'),
        ]),
        step([text('Done.')]),
      ]),
    ],
    { id: 'aaaa0002', title: 'Coupons', person: 'demo-two', agent: 'codex', agentName: 'Codex' },
  ),
  on(
    '2026-04-01',
    [turn([prompt(HOSTILE), step([edit('src/cart.ts'), edit(LONG_PATH)])], { end: 'failed' })],
    {
      id: 'bbbb0003',
      title: HOSTILE + 'W'.repeat(120),
      cwd: '~/商店 <b>',
    },
  ),
  session([turn([prompt('No clock'), step([text('None.')])])], {
    id: 'dddd0004',
    sourceId: 'dddd0004',
    title: 'Undated',
  }),
];

export const chores = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    on('2026-01-05', [turn([prompt('Tidy'), step([edit(`chores/${index}.ts`), text('Done.')])])], {
      id: `eeee${String(index).padStart(4, '0')}`,
      title: `Chore ${index}`,
      cwd: '~/chores',
    }),
  );

export function writeStore(folder: string, sessions: ArchivedSession[]) {
  for (const each of sessions)
    write(folder, `content/${sessionFile(each.id, each.person)}`, encodeSession(each).bytes);
}

/** Builds and serves a site for the tests of one block. */
export function servedSite(prepare: (folder: string) => void, ...args: string[]) {
  const site = { folder: '', url: '', stop: () => {} };
  beforeAll(async () => {
    site.folder = scratch();
    prepare(site.folder);
    succeed(site.folder, 'build', ...args);
    Object.assign(site, await serve(site.folder));
  });
  afterAll(() => site.stop());
  return site;
}

/** No axe violation in either theme, and no sideways scroll on a phone, with every fold open. */
export async function expectSound(url: string, ready = 'main') {
  for (const options of [{ colorScheme: 'light' }, { colorScheme: 'dark', ...PHONE }] as const) {
    const page = await openPage(url, options);
    await page.locator(ready).first().waitFor();
    await page.evaluate(() => document.querySelectorAll('details').forEach((fold) => (fold.open = true)));
    await page
      .getByText(/^(Loading|加载中)…$/)
      .first()
      .waitFor({ state: 'detached' });
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await scrollsSideways(page)).toBe(false);
  }
}
