import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { published, writeSettings } from '../team.ts';
import { chores, expectSound, HOSTILE, servedSite, SESSIONS, writeStore } from './archive.ts';
import { accessibilityViolations, describeInBrowser, openPage, PHONE } from './browser.ts';

const titles = (page: Page) =>
  expect.poll(() => page.locator('.session-row > a').allTextContents(), { timeout: 30_000 });
const choice = (page: Page, name: RegExp) => page.getByRole('checkbox', { name });

describeInBrowser('the home page', () => {
  const site = servedSite((folder) => writeStore(folder, [...SESSIONS, ...chores(100)]), '--no-search');

  it('lists sessions by day with their standing, and no subagent', async () => {
    const page = await openPage(site.url);
    expect((await page.locator('.day-name').allTextContents()).slice(0, 2)).toEqual([
      'Apr 1 Wed · 2026',
      'Mar 20 Fri · 2026',
    ]);
    const row = page.locator('.session-row', { hasText: 'Cart rounding' });
    expect(await row.innerText()).toMatch(
      /\d open\s+Finished\s+demo-one\s+shop\s+DeepSeek Harness\s+1 min\s+2 files \+2 −2/,
    );
    expect(await row.locator('.strip').getAttribute('aria-label')).toBe('Edits, Failures');
    expect(await page.getByText(HOSTILE).count()).toBe(1);
    expect(await page.getByText('A subagent').count()).toBe(0);
    expect(published(site.folder).find(({ parent }) => parent)).toMatchObject({ url: 'sessions/cccc0000/' });
  });

  it('filters with counts, keeps the focus, and keeps its state in the address', async () => {
    const page = await openPage(site.url);
    await choice(page, /^shop 3/).check();
    await titles(page).toEqual(['Coupons', 'Cart rounding', 'Undated']);
    expect(await page.locator(':focus').getAttribute('value')).toBe('shop');
    await choice(page, /^Codex 1/).check();
    await titles(page).toEqual(['Coupons']);
    expect(await choice(page, /^DeepSeek Harness 2/).count()).toBe(1);
    expect(page.url()).toBe(`${site.url}?project=shop&agent=codex`);

    await page.goBack();
    await titles(page).toHaveLength(3);
    await page.getByLabel('Sort').selectOption('oldest');
    await page.reload();
    await titles(page).toEqual(['Cart rounding', 'Coupons', 'Undated']);
    expect(await page.locator('#count').innerText()).toBe('3 of 104 sessions');
  });

  it.each([
    ['person=demo-two', ['Coupons']],
    ['model=small', ['Cart rounding']],
    ['month=2026-03&outcome=open', ['Cart rounding']],
    ['from=2026-03-03&to=2026-03-20', ['Coupons']],
    ['month=', ['Undated']],
    ['q=ROUND+cart', ['Cart rounding']],
    ['project=shop&sort=changes', ['Cart rounding', 'Coupons', 'Undated']],
    ['outcome=__proto__&agent=constructor&sort=toString', []],
  ])('opens with ?%s', async (query, expected) => {
    await titles(await openPage(`${site.url}?${query}`)).toEqual(expected);
  });

  it('says which filter to drop when nothing matches', async () => {
    const page = await openPage(`${site.url}?person=demo-two&q=rounding`);
    await page.getByRole('link', { name: 'Drop “Title: rounding”' }).click();
    await titles(page).toEqual(['Coupons']);
    expect(await page.getByLabel('Filter by title').inputValue()).toBe('');
  });

  it('loads rows only as the reader scrolls, and Back returns to the place', async () => {
    const page = await openPage(site.url);
    await titles(page).toHaveLength(40);
    expect(
      await page.evaluate(() => performance.getEntries().some(({ name }) => name.endsWith('.json'))),
    ).toBe(false);
    for (const count of [80, 104]) {
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await titles(page).toHaveLength(count);
    }
    await page.getByRole('link', { name: 'Undated' }).click();
    await page.waitForURL(/sessions\/dddd0004/);
    await page.goBack();
    await titles(page).toHaveLength(104);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(5000);
  });

  it('offers Retry when the rows cannot be loaded', async () => {
    const page = await openPage(site.url);
    await page.route('**/rows.json', (route) => route.abort(), { times: 1 });
    await choice(page, /^Codex/).check();
    await page.getByRole('button', { name: 'Retry' }).click();
    await titles(page).toEqual(['Coupons']);
  });

  it('moves with j and k', async () => {
    const page = await openPage(site.url);
    for (const key of 'jjjk') await page.keyboard.press(key);
    await page.keyboard.press('Enter');
    await page.waitForURL(/sessions\/aaaa0002/);
  });

  it('reaches every session without JavaScript', async () => {
    const page = await openPage(site.url, { javaScriptEnabled: false });
    await page.getByRole('link', { name: 'More sessions' }).click();
    await page.waitForURL(/all\/$/);
    expect(await page.locator('main a').count()).toBe(104);
  });

  it('has its filters in a sheet on a phone', async () => {
    const page = await openPage(site.url, PHONE);
    await page.getByRole('button', { name: 'Filters' }).click();
    await choice(page, /^demo-one/).check();
    await titles(page).toEqual(['Cart rounding']);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByRole('button', { name: 'Show sessions' }).click();
    expect(await choice(page, /^demo-one/).count()).toBe(0);
  });

  it('is sound', async () => {
    await expectSound(site.url);
    await expectSound(`${site.url}?outcome=failed&q=img`, '.filter-chip');
    await expectSound(`${site.url}all/`);
  });
});

describeInBrowser('an archive with no session', () => {
  const site = servedSite((folder) => {
    writeStore(folder, chores(1));
    writeSettings(folder, { exclude: { projects: ['chores'] } });
  }, '--no-search');

  it('names the agents and the command that adds logs', async () => {
    const page = await openPage(site.url);
    expect(await page.locator('main').innerText()).toMatch(
      /DeepSeek Harness, Claude Code, Codex.*sessionbook build --local/s,
    );
    for (const path of ['', 'files/']) await expectSound(site.url + path);
  });
});
