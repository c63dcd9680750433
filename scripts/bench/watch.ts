// Times `serve --watch`: from a log's growth until its open page shows it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { COMMAND } from './builds.ts';
import type { HeldBack } from './changes.ts';
import { isolated, repeat, type Rows, time } from './measure.ts';

/** Writing the store wakes the watcher once more, and that build finds nothing to do. */
const QUIET_MS = 3000;

export async function timeWatch(folder: string, growing: HeldBack[], browser: Browser): Promise<Rows> {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--watch', '--port', '0', 'logs'], {
    cwd: folder,
    env: isolated(folder),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    let [output, root] = ['', undefined as string | undefined];
    while (!root) root = /http:\/\/\S+/.exec((output += String(await once(server.stdout, 'data'))))?.[0];
    const page = await browser.newPage();
    const measured = await repeat(growing.length, async (index) => {
      const { path, bytes, url } = growing[index] as HeldBack;
      await page.goto(root + url);
      await setTimeout(QUIET_MS);
      const before = await page.textContent('main');
      return time(() => {
        writeFileSync(path, bytes);
        return page.waitForFunction((text) => document.querySelector('main')?.textContent !== text, before, {
          polling: 20,
        });
      });
    });
    return { '`serve --watch`, a grown session on its page': measured };
  } finally {
    server.kill();
  }
}
