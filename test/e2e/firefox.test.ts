import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { idOf, wordOf, writeLog } from '../team.ts';
import { describeInFirefox, openInFirefox } from './firefox.ts';
import { soon } from './session-site.ts';

describeInFirefox('in Firefox', () => {
  test('a search leads to a session, which can be shared and replayed', async () => {
    const folder = scratch();
    writeLog(folder, 1, { turns: 3 });
    const server = await serve(folder, 'logs');
    onTestFinished(server.stop);
    const { page, downloads } = await openInFirefox(server.url);

    await page.keyboard.type(`/${wordOf(1, 2)}`);
    await page.locator('dialog .search-hit').click();
    await soon(() => page.url()).toMatch(new RegExp(`sessions/${idOf(1)}/.*#t2`));

    await page.locator('[data-action="share"]').click();
    await page.locator('dialog.share .primary').click();
    const saved = () =>
      globSync('*.md', { cwd: downloads }).map((name) => readFileSync(join(downloads, name), 'utf8'));
    await soon(saved).toEqual([succeed(folder, 'export', idOf(1))]);
    await page.keyboard.press('Escape');

    await page.keyboard.press('p');
    await page.waitForSelector('.replay-dock .readout::-p-text(Turn 3 of 3)');
  });
});
