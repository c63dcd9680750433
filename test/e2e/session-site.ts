// Sites built from sessions made in the test, through the store.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import type { ArchivedSession } from '../../src/model/session.ts';
import { encodeSession } from '../../src/archive/store/format.ts';
import { sessionFile } from '../../src/archive/store/layout.ts';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { openPage } from './browser.ts';

/** Builds and serves the sessions for the suite that calls it. */
export function siteOf(sessions: ArchivedSession[], files: Record<string, Buffer> = {}) {
  const folder = scratch();
  let server: Awaited<ReturnType<typeof serve>>;
  function write(path: string, content: string | Buffer) {
    mkdirSync(dirname(join(folder, 'content', path)), { recursive: true });
    writeFileSync(join(folder, 'content', path), content);
  }
  function build(changed: ArchivedSession[]) {
    for (const session of changed) write(sessionFile(session.id, undefined), encodeSession(session).bytes);
    succeed(folder, 'build', '--no-search');
  }
  beforeAll(async () => {
    for (const [path, content] of Object.entries(files)) write(path, content);
    build(sessions);
    server = await serve(folder);
  }, 120_000);
  afterAll(() => server?.stop());
  const open = (path: string, options?: Parameters<typeof openPage>[1]) =>
    openPage(`${server.url}sessions/${path}`, options);
  return { folder, build, open };
}

export const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000 });

export const focusedId = (page: Page) => page.evaluate(() => document.activeElement?.closest('[id]')?.id);

export const topOf = (page: Page, selector: string) =>
  page.$eval(selector, (element) => Math.round(element.getBoundingClientRect().top));

/** Rendered, clear of the sticky bars and above the bottom edge. */
export const isInView = (page: Page, selector: string) =>
  page.evaluate((wanted) => {
    const element = document.querySelector(wanted);
    const { top = -1 } = element?.getBoundingClientRect() ?? {};
    return Boolean(element?.checkVisibility()) && top >= 96 && top < innerHeight;
  }, selector);

/** Draws all that the page came without, and opens every fold. */
export async function openEverything(page: Page) {
  const openAll = () => page.$$eval('details', (folds) => folds.forEach((fold) => (fold.open = true)));
  await page.keyboard.press('Control+f');
  await soon(() => page.locator('[data-slot]').count()).toBe(0);
  await openAll();
}
