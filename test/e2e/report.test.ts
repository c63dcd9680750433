import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, environment, run, succeed } from '../cli.ts';
import { worked } from '../analysis/report/ledger.ts';
import { shell } from '../builders.ts';
import { published } from '../team.ts';
import { accessibilityViolations, describeInBrowser, PHONE, scrollsSideways } from './browser.ts';
import { siteOf, soon } from './session-site.ts';

const ERROR = 'main.go:4:12: pattern ui: no matching files found';
const stuck = (start: string, id: string, more = {}) =>
  worked(start, [['Build it', shell('go build', ERROR, 1), shell('go generate'), shell('go build')]], {
    id,
    sourceId: id,
    ...more,
  }).session;

describeInBrowser('cost and struggles', () => {
  const sessions = [
    stuck('2026-02-28T23:58Z', 'first'),
    stuck('2026-03-02T09:00Z', 'second'),
    stuck('2026-03-03T09:00Z', 'third', { cwd: '~/till' }),
  ];
  const { folder, open } = siteOf(sessions);
  const march = ['--since', '2026-03', '--until', '2026-03'];

  test('are the same on the site, in the command and for an agent', async () => {
    const report = JSON.parse(succeed(folder, 'report', ...march, '--json'));
    expect(report.totals).toMatchObject({ sessions: 3, tokens: 10_000, costUsd: 1 });
    expect(report.struggles).toMatchObject([
      { sessions: ['third', 'second'], calls: 2, fix: expect.stringContaining('go generate') },
    ]);
    expect(published(folder).map(({ totals }) => totals.costUsd)).toEqual([0.4, 0.4, 0.4]);

    const page = await open('../insights/?from=2026-03-01&to=2026-03-31');
    await soon(() => page.locator('.headline').innerText()).toMatch(/Sessions\s+3[^]*cost\s+\$1\.00/);
    expect(await page.locator('.advice span').textContent()).toBe(report.struggles[0].advice);

    const client = new Client({ name: 'test', version: '1' });
    onTestFinished(() => client.close());
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [COMMAND, 'mcp', '--all-projects'],
        cwd: folder,
        env: environment(folder),
      }),
    );
    const ask = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
    expect(await ask('report', { since: '2026-03', until: '2026-03' })).toBe(
      succeed(folder, 'report', ...march),
    );
    expect(await ask('find_cure', { error: ERROR })).toContain('`go generate`, 3 of 3 times');
  });

  test('insights keeps its controls in the address, through Back and into the session list', async () => {
    const page = await open('../insights/', { ...PHONE, permissions: ['clipboard-read', 'clipboard-write'] });
    const count = () => page.locator('.headline a').first().innerText();
    await page.getByLabel('Project', { exact: true }).selectOption('shop');
    await soon(count).toBe('2');
    await page.getByLabel('Period', { exact: true }).selectOption('7d');
    await page.getByText('No session did any work').waitFor();
    expect(page.url()).toMatch(/\?period=7d&project=shop$/);
    await page.goBack();
    await soon(count).toBe('2');

    await page.locator('.struggles summary').click();
    await page.getByRole('button', { name: 'Copy for AGENTS.md' }).click();
    await soon(() => page.evaluate(() => navigator.clipboard.readText())).toContain('2 of 2 times');
    expect([await accessibilityViolations(page), await scrollsSideways(page)]).toEqual([[], false]);
    await page.locator('.headline a').first().click();
    await soon(() => page.locator('#count').innerText()).toMatch(/^2 of 3/);
  });

  test('a session says that its error is a known one', async () => {
    const page = await open('second/');
    await soon(() => page.locator('.known-errors').innerText()).toMatch(
      /Also in 2 other sessions.*go generate/,
    );
  });

  test('`list` takes the filters of search', () => {
    const ids = (...filters) => JSON.parse(succeed(folder, 'list', ...filters, '--json')).map(({ id }) => id);
    expect(ids('project:shop', 'after:2026-03-02', 'is:failed')).toEqual(['second']);
    expect(ids('project:none')).toEqual([]);
    expect(run(folder, 'list', 'after:soon').stderr).toContain('2026-');
    expect(run(folder, 'list', 'projet:shop').stderr).toMatch(/Did you mean: +project:shop/);
  });

  test('an empty period suggests a command that works', () =>
    expect(run(folder, 'report', '--until', '2020').stderr).toContain('report --until 2026-03-03\n'));
});
