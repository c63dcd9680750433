import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { prompt, session, shell, step, text, turn } from '../builders.ts';
import { describeInBrowser } from './browser.ts';
import { focusedId, isInView, siteOf, soon, topOf } from './session-site.ts';

/** Text that compresses badly. */
const noise = (seed: number, count: number) =>
  Array.from({ length: count }, (_, line) => createHash('sha1').update(`${seed} ${line}`).digest('hex')).join(
    '\n',
  );

const turns = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    turn([
      prompt(`Add feature number ${index + 1} to module m${index}`),
      step([shell(`build ${index + 1}`, noise(index, 100), index === 349 ? 1 : 0)]),
      step([text(`Answer ${index + 1}. ${'It builds. '.repeat(30)}`)]),
    ]),
  );
const steps = Array.from({ length: 400 }, (_, index) => step([shell(`step ${index + 1}`, noise(index, 80))]));
const live = (count: number) => session(turns(count), { id: 'live', sourceId: 'live' });

describeInBrowser('a long session', () => {
  const { open, build, folder } = siteOf([
    session(turns(400), { id: 'long', sourceId: 'long' }),
    session([turn([prompt('Do it all'), ...steps, step([text('All done.')])])], {
      id: 'huge',
      sourceId: 'huge',
    }),
    session(
      turns(900).map((each, index) =>
        index % 300 === 0 ? each : turn([prompt('continue'), step([text(noise(index, 6))])]),
      ),
      { id: 'grouped', sourceId: 'grouped' },
    ),
    session([turn([prompt(`${noise(1, 900)}\n\nThe last word.`), step([text('Read.')])])], {
      id: 'pasted',
      sourceId: 'pasted',
    }),
    live(18),
    session(turns(2), { id: 'newer', sourceId: 'newer' }),
  ]);

  it.each(['long', 'huge', 'grouped'])('keeps the first load of %s small', (id) => {
    expect(gzipSync(readFileSync(join(folder, 'dist/sessions', id, 'index.html'))).length).toBeLessThan(
      100_000,
    );
  });

  it('keeps styles and scripts well within the 40 KB budget', async () => {
    const page = await open('live/');
    const assets = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => /assets\/.*/.exec(name)?.[0] ?? ''),
    );
    const sizes = assets
      .filter((name) => name && !name.includes('highlighter'))
      .map((name) => gzipSync(readFileSync(join(folder, 'dist', name))).length);
    expect(sizes.length).toBeGreaterThan(3);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(27_000);
  });

  it('follows the scroll by looking at a few turns only', async () => {
    const page = await open('long/?depth=conversation#t200');
    await soon(() => page.textContent('.outline [aria-current] b')).toBe('200');
    const looked = await page.evaluate(async () => {
      const seen = new Set<Element>();
      const { checkVisibility } = Element.prototype;
      Element.prototype.checkVisibility = function () {
        seen.add(this);
        return checkVisibility.call(this);
      };
      scrollBy(0, 20);
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return seen.size;
    });
    expect(looked).toBeGreaterThan(0);
    expect(looked).toBeLessThan(30);
  });

  it('opens on the journal, whose links lead into turns that are not loaded yet', async () => {
    const page = await open('long/');
    expect([
      await page.isVisible('.journal'),
      await page.isVisible('#t1'),
      await page.locator('#t190').count(),
    ]).toEqual([true, false, 0]);
    await page.click('.outline a[href$="#t190"]');
    await soon(() => isInView(page, '#t190')).toBe(true);
    await soon(() => page.textContent('.outline [aria-current] b')).toBe('190');
  });

  it('follows a deep link, and keeps the place across depths', async () => {
    const page = await open('long/#t333-s1-c1');
    await soon(() => isInView(page, '#t333-s1-c1 .output')).toBe(true);
    await soon(() => page.textContent('.outline [aria-current] b')).toBe('333');
    await page.keyboard.press('3');
    expect(await isInView(page, '#t333-s1-c1')).toBe(true);
    await page.keyboard.press('1');
    await soon(() => isInView(page, '[data-turns~="333"]')).toBe(true);
    await page.keyboard.press('2');
    await soon(() => isInView(page, '#t333')).toBe(true);
  });

  it('loads turns as the reader scrolls, and all of them for find', async () => {
    const page = await open('long/?depth=conversation');
    await soon(() => page.evaluate(() => (scrollTo(0, 1e7), document.querySelector('#t400') !== null))).toBe(
      true,
    );
    await page.keyboard.press('Control+f');
    await soon(() => page.locator('.call').count()).toBe(400);
    expect(await page.$$eval('.turn', (all) => all.every(({ id }, index) => id === `t${index + 1}`))).toBe(
      true,
    );
  });

  it('finds a failure in a part that is not loaded', async () => {
    const page = await open('long/');
    await page.keyboard.press('e');
    await soon(() => focusedId(page)).toBe('t350-s1-c1');
  });

  it('keeps the prompt and the answer of a huge turn on the first load', async () => {
    const page = await open('huge/');
    expect(await page.innerText('#t1')).toMatch(/Do it all[^]*400 steps[^]*All done\./);
    expect(await page.locator('.call').count()).toBe(0);
    await page.evaluate(() => (location.hash = 't1-s390-c1'));
    await soon(() => isInView(page, '#t1-s390-c1')).toBe(true);
  });

  it('loads the rest of a very long prompt for a word marked in it', async () => {
    const page = await open('pasted/?mark=word#t1');
    await soon(() => isInView(page, '.prompt mark')).toBe(true);
  });

  it('leads on to the whole transcript without JavaScript', async () => {
    const page = await open('grouped/', { javaScriptEnabled: false });
    expect(await page.getAttribute('.turns > .more:visible', 'href')).toBe('session.md');
    const files = readdirSync(join(folder, 'dist/sessions/grouped'));
    expect(files).toEqual(['index.html', 'session.json', 'session.md']);
  });

  it('fetches only the bytes around a linked call', async () => {
    const page = await open('long/');
    const lengths: number[] = [];
    page.on('response', (response) => {
      if (response.url().endsWith('session.json')) lengths.push(Number(response.headers()['content-length']));
    });
    await page.evaluate(() => (location.hash = 't333-s1-c1'));
    await soon(() => isInView(page, '#t333-s1-c1 .output')).toBe(true);
    expect(lengths.length).toBeGreaterThan(0);
    expect(lengths.reduce((sum, length) => sum + length)).toBeLessThan(700_000);
  });

  it('draws from the whole file where the host ignores ranges', async () => {
    const page = await open('long/');
    await page.route('**/session.json', (route) =>
      route.fulfill({ path: join(folder, 'dist/sessions/long/session.json') }),
    );
    await page.evaluate(() => (location.hash = 't333-s1-c1'));
    await soon(() => isInView(page, '#t333-s1-c1 .output')).toBe(true);
  });

  it('draws the rest of the journal as the reader scrolls', async () => {
    const page = await open('long/');
    await soon(() =>
      page.evaluate(() => (scrollTo(0, 1e7), document.querySelectorAll('.journal-item').length)),
    ).toBe(400);
  });

  it('catches up with data that is newer than the page', async () => {
    const page = await open('newer/');
    build([session(turns(3), { id: 'newer', sourceId: 'newer' })]);
    await page.click('#t1 .work > summary');
    await soon(() => page.isVisible('#t1-s1-c1')).toBe(true);
    await soon(() => page.locator('.turn').count()).toBe(3);
  });

  it('takes in new turns without losing the place or open folds', async () => {
    const page = await open('live/#t9-s1-c1');
    await soon(() => isInView(page, '#t9-s1-c1 .output')).toBe(true);
    const top = await topOf(page, '#t9-s1-c1');
    const grown = live(20);
    grown.turns[8]!.entries.push({ type: 'notice', kind: 'goal', text: 'A late remark' });
    build([grown]);
    expect(
      await page.evaluate(() =>
        document.dispatchEvent(new Event('sessionbook:changed', { cancelable: true })),
      ),
    ).toBe(false);
    await soon(() => page.locator('.turn').count()).toBe(20);
    expect(await page.innerText('#t9')).toContain('A late remark');
    expect(await page.locator('.outline a').count()).toBe(20);
    expect([await topOf(page, '#t9-s1-c1'), await page.isVisible('#t9-s1-c1 .output')]).toEqual([top, true]);
  });
});
