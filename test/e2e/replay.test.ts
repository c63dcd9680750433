import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readJson, serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { accessibilityViolations, describeInBrowser, openPage, PHONE, scrollsSideways } from './browser.ts';

const press = (page: Page, name: string) =>
  page.locator('.replay-dock').getByRole('button', { name, exact: true }).click();
const readout = (page: Page) => page.locator('.replay-dock .readout').innerText();
const position = async (page: Page) => Number(await page.getByRole('slider').inputValue());
const shown = (page: Page, selector: string) => page.locator(selector).first().isVisible();
const ready = (page: Page) => page.waitForSelector('.replay-dock .readout:not(:has-text("Loading"))');

describeInBrowser('replay, on the demo', () => {
  const folder = scratch();
  let site: Awaited<ReturnType<typeof serve>>;
  let sessions: { id: string; title: string; agent: string }[];
  const idOf = (title: string) => sessions.find((each) => each.title.startsWith(title))!.id;
  const address = (title = 'Stop retried') => `${site.url}sessions/${idOf(title)}/`;

  async function openAt(moment: string, options?: BrowserContextOptions, title?: string) {
    const page = await openPage(`${address(title)}?replay=${moment}`, options);
    await ready(page);
    return page;
  }

  /** From here on, time passes only when the test says so. */
  async function stopClock(page: Page) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
  }

  beforeAll(async () => {
    succeed(folder, 'build', '--no-search');
    ({ sessions } = readJson(folder, 'dist/sessions.json'));
    site = await serve(folder);
  });
  afterAll(() => site.stop());

  test('loads nothing until asked, then plays from the start', async () => {
    const page = await openPage(address());
    const loaded = () =>
      page.evaluate(() =>
        performance
          .getEntriesByType('resource')
          .map(({ name }) => name)
          .join(),
      );
    expect(await loaded()).not.toMatch(/replay|session\.json/);
    await page.locator('[data-action="replay"]:visible').click();
    await ready(page);
    expect(await loaded()).toMatch(/replay.*session\.json/);
    expect(await readout(page)).toContain('Turn 1 of 3');
    expect([await shown(page, '#t1 .prompt'), await shown(page, '#t1-s4'), await shown(page, '#t2')]).toEqual(
      [true, false, false],
    );
    await expect.poll(() => position(page)).toBeGreaterThan(0);
  });

  test('goes to the next failure, and keeps a moment copied during play over a reload', async () => {
    const page = await openAt('t1.0', { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.click('[data-action="next-failure"]');
    await expect.poll(() => shown(page, '#t1-s2-c3 .failure')).toBe(true);
    const failure = await position(page);
    await press(page, 'Play');
    await page.keyboard.press('y');
    await page.reload();
    await ready(page);
    expect(await position(page)).toBeGreaterThanOrEqual(failure);
  });

  test('starts where the reader is', async () => {
    const page = await openPage(`${address()}#t2`);
    await stopClock(page);
    await page.keyboard.press('p');
    await ready(page);
    expect(await readout(page)).toContain('Turn 2 of 3');
    expect([await shown(page, '#t1-s4'), await shown(page, '#t2-s3')]).toEqual([true, false]);
  });

  test('streams text as time passes, at the chosen speed, and not while paused', async () => {
    const page = await openAt('t1-s4.0');
    await stopClock(page);
    const typed = () => page.locator('[data-typing]').textContent();
    const start = await position(page);
    await page.clock.runFor(1000);
    expect(await position(page)).toBe(start);
    const before = (await typed())!;
    await page.getByLabel('Speed').selectOption('2');
    await press(page, 'Play');
    await page.clock.runFor(320);
    expect(Math.abs((await position(page)) - start - 640)).toBeLessThan(40);
    const after = (await typed())!;
    expect(after.length).toBeGreaterThan(before.length);
    const whole = (await page.locator('#t1-s4 .prose:not([data-typing])').textContent())!;
    expect(whole.startsWith(after) && whole !== after).toBe(true);
  });

  test('shows a call as running, and its failure only with its result', async () => {
    const page = await openAt('t1-s2-c3.0');
    const state = () =>
      Promise.all(
        ['#t1-s2-c3[data-running]', '#t1-s2-c3 .result', '#t1-s2-c3 .failure'].map((each) =>
          shown(page, each),
        ),
      );
    expect(await state()).toEqual([true, false, false]);
    await page.keyboard.press('ArrowRight');
    expect(await state()).toEqual([false, true, true]);
    await press(page, 'Step back');
    expect(await state()).toEqual([true, false, false]);
  });

  test('steps through every message and call in the order of the page, subagent included', async () => {
    const page = await openAt('t1.0', { reducedMotion: 'reduce' });
    const visible = () =>
      page.locator('.transcript :is(.call, .prompt, [data-block], [data-attempt]):visible').count();
    const counts = [];
    while (!(await readout(page)).includes('End of the session')) {
      await page.keyboard.press('ArrowRight');
      await ready(page);
      counts.push(await visible());
    }
    const growth = counts.slice(1).map((count, index) => count - counts[index]!);
    expect(new Set(growth)).toEqual(new Set([0, 1]));
    expect(counts.at(-1)).toBe(
      await page.locator('.transcript :is(.call, .prompt, [data-block], [data-attempt])').count(),
    );
  });

  test('a link leads into a subagent, which plays inside its call', async () => {
    const child = idOf('Review the webhook');
    const page = await openAt(`${child}--t1-s1.0`);
    expect(await shown(page, `#t2-s1-c1[data-running] [id="${child}--t1"] .prompt`)).toBe(true);
    expect([await shown(page, `[id="${child}--t1-s2"]`), await shown(page, '#t2-s2')]).toEqual([
      false,
      false,
    ]);
  });

  test('a copied link opens paused at the same moment', async () => {
    const page = await openAt('t1-s4.0', { permissions: ['clipboard-read', 'clipboard-write'] });
    await press(page, 'Play');
    await page.waitForFunction(() => document.querySelector('[data-typing]')!.textContent.length > 40);
    await press(page, 'Pause');
    await press(page, 'Copy a link to this moment');
    const other = await openPage(await page.evaluate(() => navigator.clipboard.readText()));
    await ready(other);
    expect(other.url()).toMatch(/\?replay=t1-s4\.\d+$/);
    expect(await other.locator('[data-typing]').textContent()).toBe(
      await page.locator('[data-typing]').textContent(),
    );
    expect(await shown(other, '.replay-dock [aria-label="Play"]')).toBe(true);
  });

  test('the scrubber goes from mark to mark by keyboard, and labels long pauses', async () => {
    const page = await openAt('t1.0');
    const slider = page.getByRole('slider');
    await slider.press('PageUp');
    expect(await readout(page)).toContain('Turn 1 · Failure');
    await slider.press('PageUp');
    expect(await page.locator('#t2').getAttribute('data-later')).toMatch(/^\d.* later$/);
    await slider.press('End');
    await slider.press('PageDown');
    expect(await readout(page)).toContain('Turn 3 · Commit');
  });

  test('a link to what is still to come moves the playhead', async () => {
    const page = await openAt('t1.0');
    await page.locator('a[href="#t3"]:visible').first().click();
    await ready(page);
    expect(await readout(page)).toContain('Turn 3 of 3');
  });

  test('scrolling stops following, and Resume takes it up again', async () => {
    const page = await openAt('t3-s2.0');
    const inView = () =>
      page.locator('#t3-s2').evaluate((step) => step.getBoundingClientRect().bottom < innerHeight);
    await expect.poll(inView).toBe(true);
    expect(await shown(page, '.resume')).toBe(false);
    await page.mouse.move(600, 300);
    await page.mouse.wheel(0, -700);
    await page.waitForSelector('.resume');
    await expect.poll(inView).toBe(false);
    await press(page, 'Resume following');
    await expect.poll(inView).toBe(true);
  });

  test('shows whole messages with reduced motion, and where the log has only message times', async () => {
    const calm = await openAt('t1-s4.0', { reducedMotion: 'reduce' });
    expect([await shown(calm, '#t1-s4 .prose'), await shown(calm, '[data-typing]')]).toEqual([true, false]);
    expect(await readout(await openAt('t1-s1.0', {}, 'Send receipts'))).toContain('Message times only');
  });

  test('leaving restores the page and keeps the place', async () => {
    const page = await openPage(address());
    const markup = () =>
      page.locator('#t1').evaluate((turn) => turn.outerHTML.replace(/<pre.*?<\/pre>/gs, ''));
    await page.hover('#t1 .work > summary');
    await page.waitForSelector('#t1-s1-c1', { state: 'attached' });
    const before = await markup();
    await stopClock(page);
    await page.keyboard.press('p');
    await ready(page);
    await page.keyboard.press(' ');
    await page.keyboard.type(']]');
    await page.keyboard.press('ArrowLeft');
    await page.clock.runFor(2000);
    const top = async () => (await page.locator('#t1-s4').boundingBox())!.y;
    const place = await top();
    await page.keyboard.press('Escape');
    expect(await markup()).toBe(before);
    expect([await shown(page, '#t3'), await shown(page, '.replay-dock')]).toEqual([true, false]);
    expect(page.url()).not.toContain('replay=');
    expect(await top()).toBeGreaterThan(0);
    expect(await top()).toBeLessThanOrEqual(place + 1);
  });

  test('says so when the data does not load, and retries', async () => {
    const page = await openPage(address());
    await page.route('**/session.json', (route) => route.fulfill({ status: 503 }), { times: 1 });
    await page.keyboard.press('p');
    await press(page, 'Retry');
    await ready(page);
    expect(await readout(page)).toContain('Turn 1 of 3');
  });

  test.each([
    ['light', {}],
    ['dark', {}],
    ['light', PHONE],
  ] as const)('is accessible and fits the screen (%s, %j)', async (colorScheme, device) => {
    const page = await openAt('t1-s2-c3.0', { colorScheme, ...device });
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await scrollsSideways(page)).toBe(false);
  });
});
