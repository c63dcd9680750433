import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { filesBelow, readJson, serve, succeed } from '../cli.ts';
import { hasSamples, scratch } from '../folders.ts';
import { casesOf } from '../ingest/readers/facts.ts';
import { fillSecrets } from '../ingest/redact/credentials.ts';
import { hasChromium } from '../../scripts/chromium.ts';
import { openPage, PHONE, scrollsSideways } from './browser.ts';
import { openEverything } from './session-site.ts';

describe.skipIf(!hasSamples || !hasChromium)('awkward logs in a browser', () => {
  it.each(casesOf('awkward'))('%s', async (_, source) => {
    const folder = scratch();
    const logs = join(folder, 'logs');
    cpSync(source, logs, { recursive: true });
    for (const [path, bytes] of Object.entries(filesBelow(logs))) {
      if (bytes.includes('{{SECRET:'))
        writeFileSync(join(logs, path), fillSecrets(bytes.toString(), basename(path)));
    }
    succeed(folder, 'build', 'logs', '--no-search');
    const server = await serve(folder);
    onTestFinished(server.stop);

    const { url } = readJson(folder, 'dist/sessions.json').sessions.find(({ parent }: any) => !parent);
    const page = await openPage(`${server.url}${url}?depth=full`, PHONE);
    await openEverything(page);
    const [shown, html] = [await page.innerText('main'), await page.content()];
    const expected = readJson(logs, 'expected.json');
    for (const text of expected.must_show) expect(shown).toContain(text);
    for (const text of expected.must_not_publish.flatMap((secret: string) => secret.split('\n')))
      expect(html).not.toContain(text);
    expect(shown).not.toMatch(/\x1b|\[\d+m/);
    expect(await scrollsSideways(page)).toBe(false);
  });
});
