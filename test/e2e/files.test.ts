import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { fileUrl } from '../../src/analysis/digest/names.ts';
import { chores, expectSound, LONG_PATH, servedSite, SESSIONS, writeStore } from './archive.ts';
import { describeInBrowser, openPage, PHONE } from './browser.ts';

const texts = (page: Page, selector: string) =>
  expect.poll(
    async () => (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ')),
    { timeout: 30_000 },
  );

describeInBrowser('file history, insights and projects', () => {
  const site = servedSite((folder) => writeStore(folder, [...SESSIONS, ...chores(60)]), '--no-search');
  const cart = () => site.url + fileUrl({ path: 'src/cart.ts', project: 'shop' });

  it('gives each change with its date, person, request, explanation and next test', async () => {
    await texts(await openPage(cart()), '#history .day').toEqual([
      'Mar 20 Fri · 2026 Add coupons demo-two Codex Coupons Turn 1 Edited +3 −0 Next test: npm test passed',
      'Mar 2 Mon · 2026 Round the cart total demo-one DeepSeek Harness Cart rounding Turn 1 The cause is that cents are never rounded. Edited +1 −1 Next test: npm test failed',
    ]);
  });

  it('loads a diff on request, and leads to the call', async () => {
    const page = await openPage(cart());
    await page.locator('.file-event summary').last().click();
    await texts(page, '.event-detail .add').toEqual([expect.stringContaining('const rounded')]);
    await page.getByRole('link', { name: 'Open this call' }).last().click();
    await page.waitForURL(`${site.url}sessions/aaaa0001/#t1-s2-c1`);
  });

  it('keeps reads and failed edits behind toggles that the address remembers', async () => {
    const page = await openPage(cart());
    await page.getByRole('checkbox', { name: 'Reads 1' }).check();
    await page.getByRole('checkbox', { name: 'Failed edits 1' }).check();
    await page.getByRole('checkbox', { name: 'Changes 2' }).uncheck();
    await page.reload();
    await texts(page, '.file-event > details > summary').toEqual(['Edit not applied', 'Read']);
  });

  it('finds a file by part of its path, and keeps projects apart', async () => {
    const page = await openPage(`${site.url}files/`);
    await page.getByLabel('Type part of a path').fill('TAX');
    await texts(page, '.file-event > details > summary').toEqual(['Edited +1 −1 subagent']);

    await page.goto(`${site.url}files/?path=src/cart.ts`);
    await texts(page, '.file-list .dotted').toEqual([
      '商店 <b> 1 change Apr 1, 2026',
      'shop 2 changes Mar 20, 2026',
    ]);
    await page.getByLabel('Project').selectOption('shop');
    await texts(page, '.file-request > a').toEqual(['Add coupons', 'Round the cart total']);
    await page.getByLabel('Type part of a path').fill('nested');
    await page.getByRole('link', { name: 'Look in all projects' }).click();
    await texts(page, '#history h2').toEqual([LONG_PATH]);
  });

  it('lists more files on request', async () => {
    const page = await openPage(`${site.url}files/`);
    await page.getByRole('button', { name: 'More files' }).click();
    await texts(page, '.file-list li').toHaveLength(64);
  });

  it('shows the list or the history on a phone', async () => {
    const page = await openPage(`${site.url}files/`, PHONE);
    await page.getByRole('link', { name: /tax\.ts/ }).click();
    await page.locator('.finder-list').waitFor({ state: 'hidden' });
    await page.locator('#history .back').click();
    await page.locator('#history').waitFor({ state: 'hidden' });
    expect(page.url()).toBe(`${site.url}files/`);
  });

  it.each([
    ['When did the work happen?', /Mar 16/, ['Coupons']],
    ['Where did the work go?', /^shop/, ['Coupons', 'Cart rounding', 'Undated']],
    ['What did it cost?', /^small/, ['Cart rounding']],
    ['Which commands fail?', /^npm test 1 of 2/, ['Cart rounding']],
  ])('answers “%s” with marks that lead to sessions, and a table', async (question, mark, expected) => {
    const page = await openPage(`${site.url}insights/`);
    const chart = page.locator('.chart', { hasText: question });
    await chart.locator('summary').click();
    expect(await chart.getByRole('table').isVisible()).toBe(true);
    await chart.locator('ol').getByRole('link', { name: mark }).click();
    await texts(page, '.session-row > a').toEqual(expected);
  });

  it('says what is not recorded, and leads from a changing file to its history', async () => {
    const page = await openPage(`${site.url}insights/`);
    expect(await page.locator('main').innerText()).toMatch(
      /Times are not recorded for 1 session\..*Tokens are not recorded for 63 sessions/s,
    );
    await page.getByRole('link', { name: /cart\.ts shop 2 sessions/ }).click();
    await page.waitForURL(cart());
  });

  it('has a page for a project of any name', async () => {
    const page = await openPage(`${site.url}projects/`);
    await page.getByRole('link', { name: '商店 <b>' }).click();
    await texts(page, 'h1').toEqual(['商店 <b>']);
    await expectSound(page.url());
  });

  it('is sound', async () => {
    await expectSound(`${cart()}&show=change+failed+read`, '.file-event');
    await expectSound(site.url + fileUrl({ path: LONG_PATH, project: '商店 <b>' }), '.file-event');
    for (const path of ['files/', 'insights/', 'projects/']) await expectSound(site.url + path);
  });
});
