import { expect, it } from 'vitest';
import { edit, prompt, session, step, text, turn } from '../builders.ts';
import { accessibilityViolations, describeInBrowser, PHONE, scrollsSideways } from './browser.ts';
import { focusedId, isInView, siteOf, soon } from './session-site.ts';

const long = Array.from({ length: 30 }, (_, line) => `+line ${line}`).join('\n');
const TURNS = [
  turn([
    prompt('Cap the <b>retries</b>'),
    step([edit('docs/guide.md', `-old\n${long}`), edit('docs/more.md', `-old\n${long}`)]),
    step([text('The cause is an endless loop.'), edit('src/retry.ts', '-tries = 0\n+tries = 5')]),
  ]),
  turn([prompt('Make it three tries'), step([edit('src/retry.ts', '-tries = 5\n+tries = 3')])]),
];

describeInBrowser('the Changes depth', () => {
  const { open } = siteOf([session(TURNS, { id: 'retry', sourceId: 'retry' })], {
    'notes/cap.mdx': Buffer.from('# Why three\n\n<Turn at="retry#t2" />\n'),
  });

  it('opens from a file’s link, leads to the edit, and comes back', async () => {
    const page = await open('retry/');
    expect(await page.locator('.changed-file').count()).toBe(0);
    await page.click('.rail a:has-text("retry.ts")');
    await soon(() => isInView(page, '#file-3')).toBe(true);
    expect(await page.innerText('#file-3 .diff')).toMatch(/^tries = 0\s+tries = 3\s*$/);
    expect(await page.innerText('#file-3 .reasons')).toMatch(
      /<b>retries<\/b>[^]*endless loop[^]*three tries/,
    );
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.click('#file-3 .to-edit');
    await soon(() => focusedId(page)).toBe('t1-s2-c1');
    await page.goBack();
    await soon(() => isInView(page, '#file-3')).toBe(true);
    await page.goBack();
    await soon(() => page.isVisible('#t1')).toBe(true);
  });

  it('opens by its key and its address, and fits a phone', async () => {
    const page = await open('retry/', PHONE);
    await page.keyboard.press('4');
    await soon(() => page.locator('.changed-file').count()).toBe(3);
    await page.reload();
    await soon(() => page.isVisible('#file-1')).toBe(true);
    expect(await scrollsSideways(page)).toBe(false);
  });

  it('is on a page that links back to the note that quotes it', async () => {
    const page = await open('retry/');
    expect(await page.getByRole('link', { name: 'Why three' }).getAttribute('href')).toBe('../../notes/cap/');
  });
});
