import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { prompt, session, shell, step, text, turn } from '../builders.ts';
import { describeInBrowser } from './browser.ts';
import { focusedId, isInView, siteOf, soon, topOf } from './session-site.ts';
import { MEDIA, TOUR } from './session-tour.ts';

const turns = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    turn([
      prompt(`Add feature number ${index + 1} to module m${index}`),
      ...Array.from({ length: 30 }, () => step([shell('make', 'built\n'.repeat(10))])),
      step([text(`Feature ${index + 1} is in.`)]),
    ]),
  );

const depthOf = (page: Page) => page.getAttribute('.session', 'data-depth');
const isNear = (page: Page, selector: string, top: number) =>
  soon(
    async () => (await page.isVisible(selector)) && Math.abs((await topOf(page, selector)) - top) < 3,
  ).toBe(true);

describeInBrowser('moving around a session', () => {
  const { open } = siteOf(
    [
      ...TOUR,
      session(turns(60), { id: 'long', sourceId: 'long' }),
      session(turns(8), { id: 'short', sourceId: 'short' }),
    ],
    MEDIA,
  );

  it('goes back from evidence to the journal as it was, and forward again', async () => {
    const page = await open('long/');
    const item = '[data-turns="40"]';
    await page.click(`${item} > summary`);
    const evidence = page.locator(`${item} a[href="#t40-s31"]`);
    await evidence.scrollIntoViewIfNeeded();
    const top = await topOf(page, item);
    await evidence.click();
    await soon(() => isInView(page, '#t40-s31')).toBe(true);
    await page.goBack();
    await isNear(page, item, top);
    await page.reload();
    await isNear(page, item, top);
    expect([await depthOf(page), await evidence.isVisible()]).toEqual(['journal', true]);
    await page.goForward();
    await soon(() => isInView(page, '#t40-s31')).toBe(true);
  });

  it('draws a short session’s journal facts when asked, and again after a reload', async () => {
    const page = await open('short/?depth=journal');
    await page.click('[data-turns="3"] > summary');
    await page.click('[data-turns="3"] a[href="#t3-s31"]');
    await soon(() => isInView(page, '#t3-s31')).toBe(true);
    await page.reload();
    await page.goBack();
    await soon(() => page.isVisible('[data-turns="3"] .journal-sheet')).toBe(true);
  });

  it('restores folds and place on coming back from another page', async () => {
    const page = await open('long/#t30');
    await page.click('#t33 .work > summary');
    await page.click('#t33-s20-c1 summary');
    const top = await topOf(page, '#t33-s20-c1');
    await page.evaluate(() => Object.assign(window, { cached: true }));
    await page.goto(new URL('../short/', page.url()).href);
    await page.goBack();
    await isNear(page, '#t33-s20-c1', top);
    expect(await page.isVisible('#t33-s20-c1 .output')).toBe(true);
    expect(await page.evaluate(() => 'cached' in window)).toBe(false);
  });

  it('gives a place in the journal an address that opens the journal', async () => {
    const page = await open('long/#t40-s3-c1', { permissions: ['clipboard-read', 'clipboard-write'] });
    await soon(() => isInView(page, '#t40-s3-c1')).toBe(true);
    await page.keyboard.press('1');
    expect(page.url()).toMatch(/\?depth=journal#item-40$/);
    await page.locator('[data-turns="42"] > summary').focus();
    await page.keyboard.press('y');
    await soon(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/journal#item-42$/);
    const other = await open('long/?depth=journal#item-42');
    await soon(() => isInView(other, '[data-turns="42"] .journal-sheet')).toBe(true);
  });

  it.each([4, 8])('stays at turn %i when switching to Full', async (number) => {
    const page = await open(`short/#t${number}`);
    await soon(() => focusedId(page)).toBe(`t${number}`);
    const top = await topOf(page, `#t${number}`);
    await page.keyboard.press('3');
    await page.waitForSelector(`#t${number}-s1-c1`);
    await isNear(page, `#t${number}`, top);
  });

  it('stays at a prompt that is partly scrolled past when switching to Full', async () => {
    const page = await open('short/');
    await page.$eval('#t3', (element) => (element.scrollIntoView(), scrollBy(0, 50)));
    const top = await topOf(page, '#t3');
    await page.keyboard.press('3');
    await page.waitForSelector('#t3-s1-c1');
    await isNear(page, '#t3', top);
  });

  it('leads from a subagent to the call that started it', async () => {
    const page = await open('grandchild/');
    expect(
      await page.$$eval('.breadcrumb a', (links) => links.map((link) => link.getAttribute('href'))),
    ).toEqual(['../../sessions/tour/#t1-s5-c7', '../../sessions/child/#t1-s1-c1']);
  });
});
