import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { idOf, wordOf, write, writeLog, writeSettings } from '../team.ts';
import { describeInBrowser, openPage } from './browser.ts';

const COMPONENTS = {
  'Header.tsx': `export default ({ children }) => <>{children}<b class="ours">Acme</b></>;`,
  'Footer.tsx': `export default ({ title, root }) => <a href={root}>End of {title}</a>;`,
  'Row.tsx': `export default ({ row, children }) => <>{children}<i class="badge">{row.project}!</i></>;`,
  'Card.tsx': `
    import { useMemo } from 'preact/hooks';
    import { verb } from './words.ts';
    export default ({ call, children }) => <div><p class="ran">{useMemo(() => verb, [])} {call.input.command}</p>{children}</div>;`,
  'words.ts': `export const verb: string = 'We ran';`,
};

const soon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 60_000 });
const card = (page: Page) => page.locator('.ran:visible').first().textContent();

describeInBrowser('a site with the team’s own components', () => {
  const folder = scratch();
  let server: Awaited<ReturnType<typeof serve>>;
  const session = (rest = '') => openPage(`${server.url}sessions/${idOf(1)}/${rest}`);

  beforeAll(async () => {
    for (const [name, source] of Object.entries(COMPONENTS)) write(folder, `theme/${name}`, source);
    const [header, footer, row, Bash] = Object.keys(COMPONENTS).map((name) => `theme/${name}`);
    writeSettings(folder, { components: { header, footer, row, cards: { Bash } } });
    writeLog(folder, 1);
    writeLog(folder, 2, { cwd: '/srv/torch' });
    server = await serve(folder, 'logs', '--watch', '--no-search');
  }, 120_000);
  afterAll(() => server?.stop());

  test('shows its header, footer and rows, also after filtering', async () => {
    const page = await openPage(server.url);
    expect(await page.locator('header.bar .ours').textContent()).toBe('Acme');
    expect(await page.locator('footer').textContent()).toBe('End of Sessionbook');
    expect(await page.locator('.badge').count()).toBe(2);
    await page.fill('.home [name="q"]', wordOf(2, 1));
    await soon(() => page.locator('.badge').allTextContents()).toEqual(['torch!']);
  });

  test('shows its card in folded work, for that tool only', async () => {
    const page = await session('?depth=full');
    expect(await card(page)).toBe('We ran npm test');
    expect(await page.locator('#t1 .call').count()).toBe(2);
    expect(await page.locator('#t1 .own-card').allTextContents()).toEqual([
      expect.stringContaining('3 passed'),
    ]);
  });

  test('shows its card in replay', async () => {
    const page = await session();
    await page.getByRole('button', { name: 'Replay' }).click();
    await page.waitForSelector('.replay-dock .readout:not(:has-text("Loading"))');
    expect(await card(page)).toBe('We ran npm test');
  });

  test('shows its card in the HTML export, from the command and from Share', async () => {
    const page = await session();
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByRole('dialog').getByLabel('HTML', { exact: true }).click();
    const download = page.waitForEvent('download');
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Download/ })
      .click();
    await (await download).saveAs(join(folder, 'shared.html'));
    writeFileSync(join(folder, 'exported.html'), succeed(folder, 'export', idOf(1), '--format', 'html'));
    for (const name of ['shared.html', 'exported.html'])
      expect(await card(await openPage(`${pathToFileURL(join(folder, name))}?depth=full`))).toBe(
        'We ran npm test',
      );
  });

  test('republishes when a file that a component imports breaks and is mended', async () => {
    const page = await session('?depth=full');
    expect(await card(page)).toBe('We ran npm test');
    write(folder, 'theme/words.ts', 'export const verb = ;');
    await soon(async () => server.output()).toMatch(/words\.ts, line 1/);
    write(folder, 'theme/words.ts', `export const verb = 'They ran';`);
    await soon(() => card(page)).toBe('They ran npm test');
  });
});
