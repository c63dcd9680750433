// The browser for tests and the benchmark: from CHROMIUM_PATH, or else PATH.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

export const findProgram = (names: string[]): string | undefined =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome', 'chrome.exe'];
export const chromiumPath = process.env.CHROMIUM_PATH || findProgram(NAMES);

export const hasChromium = Boolean(chromiumPath);

export const HOW_TO_GET_CHROMIUM =
  'Install Chromium (on Debian, `apt-get install chromium`) or set CHROMIUM_PATH.';

export const launchChromium = (): Promise<Browser> =>
  chromium.launch({ executablePath: chromiumPath, args: ['--disable-quic', '--disable-component-update'] });
