import { join } from 'node:path';
import { rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { idOf, wordOf, write, writeLog, writeSettings } from '../team.ts';
import { describeInBrowser, openPage } from './browser.ts';

async function watched(turns: number) {
  const folder = scratch();
  writeLog(folder, 1, { turns });
  writeSettings(folder, {});
  const server = await serve(folder, '--watch', 'logs');
  onTestFinished(server.stop);
  return { folder, ...server };
}

describeInBrowser('serve --watch', () => {
  test('adds a running session’s new turns, and keeps the reader’s place and folds', async () => {
    const { folder, url } = await watched(12);
    const page = await openPage(`${url}sessions/${idOf(1)}/`);
    await page.locator('#t6 .work > summary').click();
    const top = () => page.locator('#t6').evaluate((turn) => Math.round(turn.getBoundingClientRect().top));
    const before = await top();
    await page.evaluate(() => Object.assign(window, { neverReloaded: true }));

    writeLog(folder, 1, { turns: 14 });
    await page.locator('#t14', { hasText: wordOf(1, 14) }).waitFor({ state: 'attached' });
    expect(await top()).toBe(before);
    expect(await page.locator('#t6 .work[open]').count()).toBe(1);
    expect(await page.evaluate(() => 'neverReloaded' in window)).toBe(true);
  });

  test('Share’s “All” takes in the turns that come meanwhile', async () => {
    const { folder, url } = await watched(2);
    const page = await openPage(`${url}sessions/${idOf(1)}/`);
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByText('All 2').click();
    for (const name of ['None', 'All']) await page.getByRole('button', { name, exact: true }).click();
    await page.keyboard.press('Escape');
    writeLog(folder, 1, { turns: 3 });
    await page.locator('#t3').waitFor();
    await page.getByRole('button', { name: 'Share' }).click();
    await expect
      .poll(() => page.locator('.share-foot p').innerText(), { timeout: 60_000 })
      .toMatch(/^3 turns/);
  });

  test('goes on while a control has the focus, and says when the session is removed', async () => {
    const { folder, url } = await watched(1);
    const page = await openPage(`${url}sessions/${idOf(1)}/`);
    await page.focus('.theme select');
    writeLog(folder, 1, { turns: 2 });
    await page.waitForSelector('#t2');
    succeed(folder, 'remove', idOf(1));
    await page.getByRole('alert').getByText('removed from the archive').waitFor();
  });

  test('takes up a settings file that is created meanwhile, and the stylesheet that it names', async () => {
    const folder = scratch();
    writeLog(folder, 1);
    const server = await serve(folder, '--watch', 'logs');
    onTestFinished(server.stop);
    const page = await openPage(server.url);
    await page.focus('.theme select');
    const order = () => page.evaluate(() => getComputedStyle(document.body).order).catch(() => '');
    write(folder, 'look.css', 'body { order: 1 }');
    write(folder, 'sessionbook.config.yaml', 'stylesheet: look.css');
    await expect.poll(order, { timeout: 30_000 }).toBe('1');
    write(folder, 'look.css', 'body { order: 2 }');
    await expect.poll(order, { timeout: 30_000 }).toBe('2');
  });

  test('lists a new session, and goes on after a mistake in the settings', async () => {
    const { folder, url, output } = await watched(1);
    const page = await openPage(url);
    write(folder, 'sessionbook.config.json', '{"title": ');
    await vi.waitFor(() => expect(output()).toContain('sessionbook.config.json'), 60_000);

    rmSync(join(folder, 'sessionbook.config.json'));
    writeLog(folder, 2);
    await page.getByText(wordOf(2, 1)).first().waitFor();
  });
});
