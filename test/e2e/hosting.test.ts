// The built site behind a real web server, and the development server following a live log.
import { hash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { idOf, wordOf, write, writeLog } from '../team.ts';
import { describeInBrowser, openPage } from './browser.ts';
import { hasNginx, startNginx } from './nginx.ts';

describeInBrowser('hosting', () => {
  test.skipIf(!hasNginx)('behind nginx, with basic auth and a base path', async () => {
    const [folder, password] = [scratch(), randomUUID()];
    writeLog(folder, 1, { turns: 3 });
    succeed(folder, 'build', 'logs', '--base', '/archive/');
    write(folder, 'htpasswd', `team:{SHA}${hash('sha1', password, 'base64')}\n`);
    const url = await startNginx(folder, `auth_basic "Archive"; auth_basic_user_file ${folder}/htpasswd;`);

    const page = await openPage(url, { httpCredentials: { username: 'team', password } });
    const refused: string[] = [];
    page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
    await page.goto(`${url}search/?q=${encodeURIComponent(`"Trimmed ${wordOf(1, 2)}"`)}`);
    await page.click('.search-hit');
    await page.waitForURL(new RegExp(`/archive/sessions/${idOf(1)}/.*#t2`));
    await page.waitForSelector('#t2 mark');
    await page.goto(`${url}files/?path=src/flame1.ts`);
    await page
      .getByText(`Trim ${wordOf(1, 3)} please`)
      .first()
      .waitFor();
    expect(refused).toEqual([]);
  });

  test.skipIf(!hasNginx)('on a bucket with no directory index, links name index.html', async () => {
    const folder = scratch();
    writeLog(folder, 1);
    succeed(folder, 'build', 'logs');
    const page = await openPage(`${await startNginx(folder, 'index none;')}index.html`);
    await page
      .getByText(`Trim ${wordOf(1, 1)}`)
      .first()
      .click();
    await page.waitForSelector('#t2');
    await page.click('.bar >> text=Files');
    await page.waitForURL(/files\/index\.html/);
    await page.keyboard.type(`/${wordOf(1, 2)}`);
    await page.waitForSelector('dialog .search-hit');
    await page.keyboard.press('Enter');
    await page.waitForSelector('#t2 mark');
  });

  test('serve --watch shows new turns and keeps the reader’s place', async () => {
    const folder = scratch();
    writeLog(folder, 1, { turns: 12 });
    const server = await serve(folder, 'logs', '--watch');
    onTestFinished(server.stop);
    const page = await openPage(`${server.url}sessions/${idOf(1)}/#t6-s2-c1`);
    const place = () => page.evaluate(() => document.getElementById('t6-s2-c1')!.getBoundingClientRect().top);
    await page.waitForSelector('#t6-s2-c1');
    await page.evaluate(
      () => new Promise((resolve) => setTimeout(resolve, 500, ((window as any).stayed = true))),
    );
    const before = await place();

    writeLog(folder, 1, { turns: 13 });
    await page.waitForSelector('#t13', { state: 'attached' });
    expect(await page.evaluate(() => (window as any).stayed)).toBe(true);
    expect(Math.abs((await place()) - before)).toBeLessThan(3);
    expect(readFileSync(join(folder, `dist/sessions/${idOf(1)}/index.html`), 'utf8')).not.toContain(
      'data-live',
    );
  });
});
