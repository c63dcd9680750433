// Firefox for browser tests: from FIREFOX_PATH or PATH. Playwright drives only its own build, so Puppeteer drives this one.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import { describe, expect, onTestFinished } from 'vitest';
import { findProgram } from '../../scripts/chromium.ts';
import { environment } from '../cli.ts';
import { scratch } from '../folders.ts';

const executablePath = process.env.FIREFOX_PATH || findProgram(['firefox-esr', 'firefox', 'firefox.exe']);
if (!executablePath && process.env.CI)
  throw new Error('Install Firefox (on Debian, `apt-get install firefox-esr`) or set FIREFOX_PATH.');

export const describeInFirefox = describe.skipIf(!executablePath);

/** Now and then Firefox reports this for a request with no address, while every page and file arrives. */
const NAMELESS_LOAD = /Failed to load ‘’\. A ServiceWorker intercepted/;

/** A page in a fresh profile, and the folder of its downloads. A script error fails the test. */
export async function openInFirefox(url: string) {
  const folder = scratch();
  const downloads = join(folder, 'home');
  mkdirSync(downloads);
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    env: environment(folder),
    timeout: 120_000,
    defaultViewport: { width: 1360, height: 860 },
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads },
  });
  const faults: unknown[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => NAMELESS_LOAD.test(String(error)) || faults.push(error));
  await page.goto(url);
  return { page, downloads };
}
