// The encrypted site behind nginx, under a base path that the build was not told of.
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { newPassphrase } from '../../src/site/encryption/passphrase.ts';
import { succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { PNG } from '../ingest/readers/claude-code/logs.ts';
import { buildEncrypted, storedFile } from '../site/encryption/encrypted.ts';
import { idOf, wordOf, write, writeLog } from '../team.ts';
import { accessibilityViolations, describeInBrowser, openPage } from './browser.ts';
import { describeInFirefox, openInFirefox } from './firefox.ts';
import { hasNginx, startNginx } from './nginx.ts';
import { isInView, soon } from './session-site.ts';

const PASSPHRASE = newPassphrase();
const CALL = `sessions/${idOf(1)}/#t3-s2-c1`;
const CACHING = 'expires 600s;';

async function unlock(page: Page, passphrase = PASSPHRASE) {
  await page.getByLabel('Passphrase').fill(passphrase);
  await page.keyboard.press('Enter');
}

const showsCall = (page: Page) => soon(() => isInView(page, '#t3-s2-c1 .output')).toBe(true);
const alertOf = (page: Page) => soon(() => page.innerText('[role=alert]'));

/** As the browser does when the worker has been idle. */
async function stopWorker(page: Page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send('ServiceWorker.enable');
  await tools.send('ServiceWorker.stopAllWorkers');
}

async function reloadHard(page: Page) {
  const tools = await page.context().newCDPSession(page);
  await Promise.all([page.waitForEvent('framenavigated'), tools.send('Page.reload', { ignoreCache: true })]);
}

describe.skipIf(!hasNginx)('an encrypted site', () => {
  const built = scratch();
  beforeAll(() => {
    writeLog(built, 1, { turns: 3, withImage: true });
    write(built, 'content/notes/merger-plan.md', '---\ntitle: Merger plan\n---\n\nSign on Friday.\n');
    buildEncrypted(built, PASSPHRASE, 'logs');
  });

  async function host(directives = CACHING) {
    const folder = scratch();
    cpSync(built, folder, { recursive: true });
    return { folder, url: await startNginx(folder, directives) };
  }

  describeInBrowser('in Chromium', () => {
    test('asks once, and then works as the plain site does, telling the host nothing', async () => {
      const { folder, url } = await host();
      const page = await openPage(url + CALL);
      await unlock(page, 'not the passphrase');
      await alertOf(page).toContain('passphrase is wrong');
      expect(await accessibilityViolations(page)).toEqual([]);
      await unlock(page);
      await showsCall(page);
      expect(page.url()).toBe(url + CALL);
      const image = await page.$eval('#t1 img', async ({ src }: HTMLImageElement) => [
        ...(await (await fetch(src)).bytes()),
      ]);
      expect(Buffer.from(image).toString('base64')).toBe(PNG);

      await stopWorker(page);
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.click('a[download][href$=".md"]'),
      ]);
      expect(readFileSync(await file.path(), 'utf8')).toBe(succeed(folder, 'export', idOf(1)));
      await page.keyboard.type(`/${wordOf(1, 2)}`);
      await page.click('dialog .search-hit');
      await page.waitForSelector('#t2 mark');

      await stopWorker(page);
      await page.click('.bar >> text=Notes');
      await page.click('text=Merger plan');
      await page.getByText('Sign on Friday.').waitFor();
      await page.goto(`${url}files/?path=src/flame1.ts`);
      await page
        .getByText(`Trim ${wordOf(1, 3)} please`)
        .first()
        .waitFor();
      expect((await page.goto(`${url}notes/gone/`))?.status()).toBe(404);
      expect(readFileSync(join(folder, 'access.log'), 'utf8')).not.toMatch(/merger|flame|wick|media|gone/);

      await page.goto(`${url}notes/merger-plan/`);
      const colleague = await openPage(page.url());
      await unlock(colleague);
      await colleague.getByText('Sign on Friday.').waitFor();
    });

    test('outlasts a hard reload and a redeploy, and asks again when the passphrase has changed', async () => {
      const { folder, url } = await host();
      const page = await openPage(url + CALL);
      await page.getByLabel('Remember on this device').check();
      await unlock(page);
      await showsCall(page);
      await reloadHard(page);
      await showsCall(page);

      writeLog(folder, 1, { turns: 4 });
      buildEncrypted(folder, PASSPHRASE, 'logs');
      const later = await page.context().newPage();
      await page.close();
      await stopWorker(later);
      await later.goto(url + CALL);
      await later.waitForSelector('#t4');

      const next = newPassphrase();
      buildEncrypted(folder, next);
      await later.reload();
      await alertOf(later).toContain('passphrase has changed');
      await unlock(later, next);
      await showsCall(later);

      succeed(folder, 'build');
      await later.reload();
      await showsCall(later);
    });

    test('lets an invite link in, and signs every tab out', async () => {
      const { url } = await host('error_page 404 /archive/404.html;');
      const page = await openPage(`${url}notes/merger-plan/`, {
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      await unlock(page);
      await page.getByText('Sign on Friday.').waitFor();
      await page.getByRole('button', { name: 'Invite or sign out' }).click();
      await page.click('text=Copy invite link');
      await page.getByText('Link copied').waitFor();
      const invited = await openPage(await page.evaluate(() => navigator.clipboard.readText()));
      await invited
        .getByText(`Trim ${wordOf(1, 1)}`)
        .first()
        .waitFor();
      expect(invited.url()).toBe(url);

      const other = await page.context().newPage();
      await other.goto(url + CALL);
      await showsCall(other);
      await page.click('text=Sign out');
      for (const each of [page, other]) await each.getByLabel('Passphrase').waitFor();
    });

    test('works on a host that drops slashes and has no directory index', async () => {
      const { url } = await host('index none; rewrite ^(/archive/sessions/[^/]+)$ $1/index.html last;');
      const page = await openPage(url + CALL.replace('/#', '#'));
      await unlock(page);
      await showsCall(page);
      await page.goto(`${url}notes/index.html`);
      await page.click('text=Merger plan');
      await page.getByText('Sign on Friday.').waitFor();
      await reloadHard(page);
      await page.getByText('Sign on Friday.').waitFor();
    });

    test('says when a file was changed, and where it cannot decrypt', async () => {
      const { folder, url } = await host();
      const [catalog, pack] = await Promise.all(
        ['pagefind/catalog.bin', `sessions/${idOf(1)}/first.pack`].map((path) =>
          storedFile(folder, PASSPHRASE, path),
        ),
      );
      writeFileSync(pack!, readFileSync(catalog!));
      writeFileSync(catalog!, readFileSync(catalog!).subarray(0, -1));
      const page = await openPage(url + CALL);
      await unlock(page);
      await alertOf(page).toContain('changed or damaged');
      await page.goto(`${url}search/?q=trim`);
      await soon(() => page.innerText('.file-damaged')).toContain('changed or damaged');

      await alertOf(await openPage(`file://${folder}/dist/index.html`)).toContain('HTTPS');
      await alertOf(
        await openPage(url, { serviceWorkers: 'block' }).then(
          async (blocked) => (await unlock(blocked), blocked),
        ),
      ).toContain('service workers');
    });
  });

  describeInFirefox('in Firefox', () => {
    test('opens a link to a call, then searches, shares, replays and reloads', async () => {
      const { folder, url } = await host();
      const { page, downloads } = await openInFirefox(url + CALL);
      await page.locator('#passphrase').fill(PASSPHRASE);
      await page.keyboard.press('Enter');
      await page.waitForSelector('#t3-s2-c1 .output', { visible: true });

      await page.keyboard.type(`/${wordOf(1, 2)}`);
      await page.locator('dialog .search-hit').click();
      await page.waitForSelector('#t2 mark');
      await page.locator('[data-action="share"]').click();
      await page.locator('dialog.share .primary').click();
      const saved = () => globSync(join(downloads, '*.md')).map((file) => readFileSync(file, 'utf8'));
      await soon(saved).toEqual([succeed(folder, 'export', idOf(1))]);
      await page.keyboard.press('Escape');
      await page.keyboard.press('p');
      await page.waitForSelector('.replay-dock');

      await page.goto(`${url}notes/merger-plan/`);
      // Firefox alone takes this argument, which makes the reload a hard one.
      await page.evaluate('document.body.replaceChildren(); location.reload(true)');
      await page.waitForSelector('::-p-text(Sign on Friday.)');
      expect(readFileSync(join(folder, 'access.log'), 'utf8')).toContain('/notes/-/');
    });
  });
});
