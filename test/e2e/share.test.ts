import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve, succeed } from '../cli.ts';
import { ROOT, scratch } from '../folders.ts';
import { idOf, published, wordOf, write, writeLog, writeSettings } from '../team.ts';
import { accessibilityViolations, describeInBrowser, openPage, PHONE, scrollsSideways } from './browser.ts';

const folder = scratch();
let server: Awaited<ReturnType<typeof serve>>;
/** A demo session with reasoning and a subagent. */
let delegating: string;

const saved = (command: string, id: string, name: string, ...args: string[]) =>
  join(folder, succeed(folder, command, id, '--output', join('cli', name), ...args).trim());

async function openShare(id: string, options?: BrowserContextOptions) {
  const page = await openPage(`${server.url}sessions/${id}/`, options);
  await page.getByRole('button', { name: 'Share' }).click();
  await page
    .getByRole('dialog')
    .getByText(/tokens$/)
    .waitFor();
  return page;
}

async function choose(page: Page, ...labels: string[]) {
  for (const label of labels) await page.getByRole('dialog').getByLabel(label, { exact: true }).click();
}

async function download(page: Page) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

describeInBrowser('sharing', () => {
  beforeAll(async () => {
    writeLog(folder, 1, { turns: 5, withImage: true });
    write(folder, 'team.css', 'h1 { color: rgb(90, 0, 90) }');
    writeSettings(folder, { accent: '#0a7d55', stylesheet: 'team.css' });
    succeed(folder, 'build', 'logs', join(ROOT, 'demo/logs'), '--no-search', '--base', '/team/');
    const sessions = published(folder);
    delegating = sessions.find(
      ({ id, stats }) => stats.reasoningBlocks > 0 && sessions.some(({ parent }) => parent === id),
    ).id;
    server = await serve(folder);
  });
  afterAll(() => server?.stop());

  test.each([
    ['x.md', [], []],
    ['x.json', ['JSON', 'Separate files'], ['--format', 'json', '--subagents', 'files']],
    ['x.jsonl', ['JSONL', 'Inline', 'Keep failed attempts'], ['--subagents', 'inline', '--no-attempts']],
    ['x.txt', ['Text', 'Conversation'], ['--view', 'conversation']],
    [
      'x.md',
      ['Reasoning', 'Prompts', 'Only what is still in the model’s context'],
      ['--view', 'reasoning', '--with', 'prompts', '--scope', 'surface'],
    ],
    ['x.html', ['HTML'], []],
  ])('the download of %s with %j equals the command’s', async (name, labels, args) => {
    const page = await openShare(delegating);
    await page.getByText('More options').click();
    await choose(page, ...labels);
    const expected = readFileSync(
      saved('export', delegating, args.includes('files') ? 'x.zip' : name, ...args),
    );
    expect((await download(page)).bytes.toString('latin1')).toBe(expected.toString('latin1'));
  });

  test('the review pack equals the command’s', async () => {
    const page = await openShare(delegating);
    await choose(page, 'Review pack');
    await page.getByLabel('Focus (optional)').fill('the tests');
    const { name, bytes } = await download(page);
    expect(name).toMatch(/-review\.zip$/);
    expect(bytes).toEqual(readFileSync(saved('review', delegating, 'review.zip', '--focus', 'the tests')));
  });

  test('picks turns, counts them, and copies them as Markdown', async () => {
    const page = await openShare(idOf(1), { permissions: ['clipboard-read', 'clipboard-write'] });
    const dialog = page.getByRole('dialog');
    await dialog.getByText('All 5').click();
    await dialog.getByLabel(/^Turn range/).fill('2-9');
    await dialog.getByText('Name turns among 1-5').waitFor();
    await expect.poll(() => dialog.getByRole('button', { name: 'Download' }).isDisabled()).toBe(true);
    await dialog.getByLabel(wordOf(1, 5)).click();
    await dialog.getByLabel(wordOf(1, 3)).click({ modifiers: ['Shift'] });
    await dialog.getByText('3 turns · 9 steps · 6 tool calls').waitFor();
    await dialog.getByRole('button', { name: 'Copy as Markdown' }).click();
    await dialog.getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      succeed(folder, 'export', idOf(1), '--turns', '3-5'),
    );
    await choose(page, 'Reasoning');
    await dialog.getByText('recorded no reasoning').waitFor();
  });

  test('says when the session cannot be loaded, and tries again', async () => {
    const page = await openPage(`${server.url}sessions/${idOf(1)}/`);
    await page.route('**/session.json', (route) => route.abort(), { times: 1 });
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByRole('button', { name: 'Retry' }).click();
    await page.getByRole('dialog').getByText('5 turns').waitFor();
    await page.keyboard.press('Escape');
    expect(await page.evaluate(() => document.activeElement?.getAttribute('data-action'))).toBe('share');
  });

  test('offline, the first click says so, and a later one works', async () => {
    const page = await openPage(`${server.url}sessions/${idOf(1)}/`);
    await page.context().setOffline(true);
    await page.getByRole('button', { name: 'Share' }).click();
    await page.locator('.toast', { hasText: 'Check the connection' }).waitFor();
    await page.context().setOffline(false);
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByRole('dialog').getByText('5 turns').waitFor();
  });

  test('a double click saves once', async () => {
    const page = await openShare(idOf(1));
    const names: string[] = [];
    page.on('download', (file) => names.push(file.suggestedFilename()));
    await page.getByRole('button', { name: 'Download' }).dblclick({ delay: 150 });
    await choose(page, 'JSON');
    await download(page);
    expect(names.map(extname)).toEqual(['.md', '.json']);
  });

  test('counts the reasoning of the subagents that it includes', async () => {
    const family = published(folder).filter(({ id, parent }) => [id, parent].includes(delegating));
    const count = family.reduce((sum, { stats }) => sum + stats.reasoningBlocks, 0);
    const page = await openShare(delegating);
    await choose(page, 'Reasoning');
    await expect.poll(() => page.locator('.share-foot p').innerText()).toContain(`${count} reasoning`);
  });

  test('nothing overflows on a small phone', async () => {
    const page = await openShare(delegating, { ...PHONE, viewport: { width: 320, height: 568 } });
    await page.getByText('More options').click();
    const overflowing = await page
      .locator('.share-options, .share-segments, .share-segments label, .share .button')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
      );
    expect(overflowing).toEqual([]);
  });

  test.each(['light', 'dark'] as const)('is accessible on a phone in the %s theme', async (colorScheme) => {
    const page = await openShare(idOf(1), { ...PHONE, colorScheme });
    for (const fold of ['All 5', 'More options']) await page.getByText(fold).click();
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await scrollsSideways(page)).toBe(false);
  });

  test('the HTML file plays from disk, offline, and asks for nothing', async () => {
    const url = pathToFileURL(saved('export', delegating, 'play.html')).href;
    const page = await openPage('about:blank', { offline: true });
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(url);
    expect(await page.locator('.subagent .turn').count()).toBeGreaterThan(0);
    expect(await page.locator('.tok-keyword').count()).toBeGreaterThan(0);
    await page.getByLabel('Theme').selectOption('dark');
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      'rgb(20, 22, 26)',
    );
    await page.getByRole('button', { name: 'Replay' }).click();
    const position = () =>
      page
        .getByRole('slider')
        .evaluate((slider: HTMLInputElement) => Number(slider.ariaValueNow ?? slider.value));
    const start = await position();
    await expect.poll(position, { timeout: 30_000 }).toBeGreaterThan(start);
    expect(requests).toEqual([url]);
  });

  test('the HTML file reads without scripts, with its image and the team’s styles', async () => {
    const url = pathToFileURL(saved('export', idOf(1), 'still.html', '--turns', '1,4')).href;
    const still = await openPage(url, { javaScriptEnabled: false, offline: true });
    expect(await still.locator('.answer').allInnerTexts()).toEqual(
      [1, 4].map((turn) => expect.stringContaining(wordOf(1, turn))),
    );
    expect(await still.locator('.prompt img').getAttribute('src')).toMatch(/^data:image\/png;base64,iVBOR/);
    expect(await still.locator('h1').evaluate((title) => getComputedStyle(title).color)).toBe(
      'rgb(90, 0, 90)',
    );
  });

  test.each(['full', 'reasoning', 'conversation'])(
    'the HTML file of the %s view is accessible',
    async (view) => {
      const page = await openPage(
        pathToFileURL(saved('export', delegating, 'view.html', '--view', view)).href,
        PHONE,
      );
      expect(await accessibilityViolations(page)).toEqual([]);
      expect(await scrollsSideways(page)).toBe(false);
    },
  );
});
