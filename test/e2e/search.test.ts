import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import sirv from 'sirv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { prompt, session, turn } from '../builders.ts';
import { succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { storeArchive } from '../analysis/search/sessions.ts';
import { store } from '../analysis/search/site.ts';
import { accessibilityViolations, describeInBrowser, openPage, PHONE, scrollsSideways } from './browser.ts';

describeInBrowser('search, under a base path and behind basic auth', () => {
  const folder = scratch();
  const httpCredentials = { username: 'team', password: crypto.randomUUID() };
  const serveFile = sirv(join(folder, 'www'), { dev: true });
  const server = createServer((request, response) => {
    if (request.headers.authorization === `Basic ${btoa(`team:${httpCredentials.password}`)}`)
      serveFile(request, response);
    else response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
  });
  const build = () => succeed(folder, 'build', '--out', 'www/archive', '--base', '/archive/');
  const open = (path: string, options = {}) =>
    openPage(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`, {
      httpCredentials,
      ...options,
    });

  beforeAll(async () => {
    storeArchive(folder);
    build();
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => void server.close());

  const settled = (page: Page) => page.waitForSelector('.search-body[aria-busy=false] > *');
  const titles = async (page: Page) => (
    await settled(page),
    page.locator('.search-result h2 a').allTextContents()
  );
  const focused = (page: Page) => page.locator(':focus').getAttribute('href');

  test('the dialog takes what is typed at once, opens the exact call, and is back after Back', async () => {
    const page = await open('archive/');
    await page.keyboard.type('/left-pad');
    await page.waitForSelector('dialog .search-hit mark:text-is("left-pad")');
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.keyboard.press('Enter');
    await page.waitForURL(/sessions\/checkout\/.*#t1-s1-c2$/);
    await page.locator('#t1-s1-c2').getByText('left-pad').first().waitFor();

    await page.goBack();
    await page.waitForSelector('dialog .search-hit');
    await page.keyboard.press('Escape');
    await page.waitForURL(/archive\/$/);
    expect(await page.locator('dialog.search-dialog').count()).toBe(0);
  });

  test('the page is linkable, lists files first, and gives the results of the command', async () => {
    const page = await open('archive/search/?q=retry.ts');
    const { results } = JSON.parse(succeed(folder, 'search', 'retry.ts', '--json'));
    expect(await titles(page)).toEqual(results.map(({ title }: { title: string }) => title));
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.keyboard.press('ArrowDown');
    expect(await focused(page)).toMatch(/archive\/files\/\?path=lib%2Fretry.ts&project=blog$/);
    await page.keyboard.type('x');
    await page.waitForURL(/q=retry.tsx$/);
  });

  test('Back returns to a hit that was far down', async () => {
    const page = await open('archive/search/?q=sweep');
    expect(await titles(page)).toHaveLength(5);
    await page.getByRole('button', { name: 'More in this session' }).first().click();
    await expect.poll(() => page.locator('.search-result').first().locator('.search-hit').count()).toBe(5);
    await page.getByRole('button', { name: 'More results' }).click();
    await expect.poll(() => titles(page)).toHaveLength(10);
    const href = await focused(page);
    await page.keyboard.press('Enter');
    await page.waitForURL(/sessions\/chore-4\//);
    await page.goBack();
    expect(await titles(page)).toHaveLength(10);
    expect(await focused(page)).toBe(href);
  });

  test('filters are chips, and no results says which to drop', async () => {
    const page = await open('archive/search/?q=backoff+project:blog+agent:dsh');
    await page.getByRole('heading', { name: /No results for “backoff/ }).waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByRole('button', { name: 'Search without project:blog' }).click();
    expect(await titles(page)).toEqual(['Repair the payment step']);
    await page.getByRole('button', { name: 'Remove the filter agent:dsh' }).click();
    expect(await page.getByRole('searchbox').inputValue()).toBe('backoff');
  });

  test.each([
    ['postmortem', 'postmortem'],
    ['haddad', 'Haddad'],
    ['log-4', 'log-4'],
    ['42', 'Tell the team'],
    ['ゲートウェイ', 'ｹﾞｰﾄｳｪｲ'],
  ])('the hit for %s opens with a mark', async (query, marked) => {
    const page = await open(`archive/search/?q=${query}`);
    await page.locator('.search-hit').first().click();
    await page.waitForURL(/mark=/);
    expect(await page.locator('mark:visible').first().textContent()).toBe(marked);
  });

  test('a question shows partial matches, and says what each lacks', async () => {
    const page = await open('archive/search/?q=why+is+the+backoff+so+grumpy');
    expect(await titles(page)).toEqual(['Repair the payment step']);
    expect(await page.innerText('main')).toMatch(/No session has every word[^]*Without: grumpy/);
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  test('no results offers the query that was probably meant', async () => {
    const page = await open('archive/search/?q=backoff+agnet:dhs');
    await page.getByRole('button', { name: 'Search for backoff agent:dsh' }).click();
    await page.waitForURL(/agent%3Adsh/);
    expect(await titles(page)).toEqual(['Repair the payment step']);
  });

  test.each(['catalog.bin', 'pagefind-*', '*/*.pf_index', '*/common-*', 'text/*'])(
    'says so when %s does not load, and retries',
    async (files) => {
      const page = await open('archive/');
      await page.route(`**/pagefind/${files}`, (route) => route.fulfill({ status: 503 }));
      await page.keyboard.press('Control+k');
      await page.getByRole('dialog').getByRole('searchbox').fill('backoff');
      await page.getByRole('alert').getByRole('link', { name: 'Go to the session list' }).waitFor();
      await page.unrouteAll();
      await page.getByRole('button', { name: 'Retry' }).click();
      expect(await titles(page)).toEqual(['Repair the payment step']);
    },
  );

  test('finds a phrase on a host that ignores range requests', async () => {
    const page = await open('archive/search/');
    server.prependListener('request', (request) => delete request.headers.range);
    await page.getByRole('searchbox').fill('"backoff is too eager"');
    expect(await titles(page)).toEqual(['Repair the payment step']);
  });

  test('on a phone in the dark, log text stays text', async () => {
    const page = await open('archive/', { ...PHONE, colorScheme: 'dark' });
    await page.locator('.bar [data-action=search]').click();
    await settled(page);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.getByRole('dialog').getByRole('searchbox').fill('onerror');
    expect(await page.textContent('.search-snippet')).toContain('<img src=x onerror=alert(1)>');
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await scrollsSideways(page)).toBe(false);
  });

  test('an open page follows a rebuilt index', async () => {
    const page = await open('archive/search/?q=backoff');
    await settled(page);
    store(folder, session([turn([prompt('Feed the zeppelin')])], { id: 'later', title: 'Later' }));
    build();
    await page.getByRole('searchbox').fill('"feed the zeppelin"');
    expect(await titles(page)).toEqual(['Later']);
  });

  test('a site without an index says why', async () => {
    succeed(folder, 'build', '--out', 'www/bare', '--no-search');
    const page = await open('bare/search/?q=backoff');
    expect(await page.innerText('main')).toContain('built without search');
    expect(await accessibilityViolations(page)).toEqual([]);
  });
});
