// The session page on a host that drops the slash from folders' addresses, and lets browsers cache for ten minutes.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { prompt, session, shell, step, text, turn } from '../builders.ts';
import { describeInBrowser, openPage } from './browser.ts';
import { isInView, siteOf, soon } from './session-site.ts';

const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

async function hostAt(base: string, dist: string) {
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url!, 'http://localhost');
    if (pathname.endsWith('/'))
      return response.writeHead(308, { location: pathname.slice(0, -1) + search }).end();
    const file = join(dist, pathname.slice(base.length), extname(pathname) ? '' : 'index.html');
    if (!pathname.startsWith(base) || !existsSync(file)) return response.writeHead(404).end();
    const headers = { 'content-type': TYPES[extname(file)] ?? 'text/plain', 'cache-control': 'max-age=600' };
    response.writeHead(200, headers).end(readFileSync(file));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
}

const saying = (output: string) =>
  session([turn([prompt('Build it'), step([shell('make', output)]), step([text('Built.')])])], {
    id: 'one',
    sourceId: 'one',
  });

describeInBrowser('a session on a caching host without slashes', () => {
  const { folder, build } = siteOf([saying('first words')]);

  it.each(['/', '/team/archive/'])('loads its data and opens Share under %s', async (base) => {
    const page = await openPage(`${await hostAt(base, join(folder, 'dist'))}sessions/one#t1-s1-c1`);
    await soon(() => isInView(page, '#t1-s1-c1 .output')).toBe(true);
    await page.click('[data-action="share"]');
    await page.getByRole('button', { name: /Download/ }).waitFor();
  });

  it('never shows, copies or downloads what is older than the page', async () => {
    const page = await openPage(`${await hostAt('/', join(folder, 'dist'))}sessions/one#t1-s1-c1`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    async function expectEverywhere(words: string) {
      await soon(() => page.innerText('#t1-s1-c1')).toContain(words);
      await page.keyboard.press('m');
      await soon(() => page.evaluate(() => navigator.clipboard.readText())).toContain(words);
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.click('a[download][href$=".md"]'),
      ]);
      expect([file.suggestedFilename(), readFileSync(await file.path(), 'utf8')]).toEqual([
        'session.md',
        expect.stringContaining(words),
      ]);
    }
    await expectEverywhere('first words');
    build([saying('later words')]);
    await page.reload();
    await expectEverywhere('later words');
  });
});
