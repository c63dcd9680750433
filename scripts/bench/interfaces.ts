// Times what people and agents do with a built archive.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Browser, Page } from 'playwright-core';
import type { Summary } from '../../src/analysis/digest/summary.ts';
import { startServer } from '../../src/commands/serve/server.ts';
import { COMMAND, sessionbook } from './builds.ts';
import { isolated, type Measurement, repeat, type Rows, time } from './measure.ts';

type Queries = Record<string, string[]>;

const RUNS = 5;

export const sessionsIn = (folder: string): Summary[] =>
  (JSON.parse(readFileSync(join(folder, 'dist/sessions.json'), 'utf8')) as { sessions: Summary[] }).sessions;

/** The median session and the largest. */
function sampleSessions(folder: string): Record<'median' | 'largest', Summary> {
  const sessions = sessionsIn(folder);
  const sizes = new Map(
    sessions.map((session) => [session, statSync(join(folder, 'dist', session.url, 'session.md')).size]),
  );
  sessions.sort((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
  return { median: sessions[sessions.length >> 1] as Summary, largest: sessions.at(-1) as Summary };
}

export async function timeCommands(folder: string, queries: Queries): Promise<Rows> {
  const { id, startedAt = 0 } = sampleSessions(folder).median;
  const commands = {
    '`list`': ['list'],
    '`export`, Markdown': ['export', id],
    '`export`, HTML': ['export', id, '--format', 'html'],
    '`report`': ['report', '--since', new Date(startedAt).toISOString().slice(0, 10)],
    '`handoff`': ['handoff', id],
  };
  const rows: Rows = {};
  for (const [name, args] of Object.entries(commands))
    rows[name] = await repeat(RUNS, () => sessionbook(folder, ...args));
  for (const [kind, list] of Object.entries(queries)) {
    rows[`\`search\`, ${kind} words`] = await repeat(list.length, (index) =>
      sessionbook(folder, 'search', '--', list[index] as string),
    );
  }
  return rows;
}

export async function timeMcp(folder: string, queries: Queries): Promise<Rows> {
  const session = sampleSessions(folder).median.id;
  const client = new Client({ name: 'benchmark', version: '1' });
  const args = [COMMAND, 'mcp', '--all-projects'];
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    cwd: folder,
    env: isolated(folder),
  });
  const rows: Rows = { 'MCP, start': await time(() => client.connect(transport)) };
  const calls: Record<string, Record<string, string>[]> = {
    list_sessions: [{}],
    read_turns: [{ session }],
    search_sessions: Object.values(queries)
      .flat()
      .map((query) => ({ query })),
    file_history: [{ path: 'index' }],
  };
  for (const [name, inputs] of Object.entries(calls)) {
    rows[`MCP, \`${name}\``] = await repeat(Math.max(RUNS, inputs.length), (index) =>
      time(async () => {
        const { isError, content } = await client.callTool({
          name,
          arguments: inputs[index % inputs.length],
        });
        if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
      }),
    );
  }
  await client.close();
  return rows;
}

/** Runs `work` in a fresh profile, and adds what it fetched, gzipped as a host would send it. */
async function inFreshPage(
  browser: Browser,
  work: (page: Page) => Promise<Measurement>,
): Promise<Measurement> {
  const context = await browser.newContext();
  const bodies: Promise<Buffer>[] = [];
  context.on('response', (response) => bodies.push(response.body().catch(() => Buffer.alloc(0))));
  const { seconds } = await work(await context.newPage());
  const sizes = (await Promise.all(bodies)).map((body) => Math.min(body.length, gzipSync(body).length));
  await context.close();
  return { seconds, kilobytes: sizes.reduce((sum, size) => sum + size, 0) / 1000 };
}

async function load(page: Page, url: string): Promise<Measurement> {
  await page.goto(url);
  const loadedAt = await page.evaluate(
    () => (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).loadEventStart,
  );
  return { seconds: loadedAt / 1000 };
}

/** From the input event until the new query's first hit, or word that there is none, is in the page. */
function search(page: Page, query: string): Promise<Measurement> {
  return page.evaluate(async (text) => {
    const input = document.querySelector('main input') as HTMLInputElement;
    const body = document.querySelector('main .search-body') as HTMLElement;
    const answered = new Promise<void>((resolve) =>
      new MutationObserver(() => body.ariaBusy === 'false' && resolve()).observe(body, {
        attributeFilter: ['aria-busy'],
      }),
    );
    const startedAt = performance.now();
    input.value = text;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await answered;
    return { seconds: (performance.now() - startedAt) / 1000 };
  }, query);
}

export async function timeBrowser(folder: string, queries: Queries, browser: Browser): Promise<Rows> {
  const { url, server } = await startServer({ outDir: join(folder, 'dist'), base: '/', port: 0 });
  const { median, largest } = sampleSessions(folder);
  const pages = {
    home: '',
    files: 'files/',
    insights: 'insights/',
    'median session': median.url,
    'largest session': largest.url,
  };
  const rows: Rows = {};
  for (const [name, path] of Object.entries(pages)) {
    rows[`Page load, ${name}`] = await repeat(RUNS, () =>
      inFreshPage(browser, (page) => load(page, url + path)),
    );
  }
  for (const [kind, list] of Object.entries(queries)) {
    rows[`First search, ${kind} words`] = await repeat(list.length, (index) =>
      inFreshPage(browser, async (page) => {
        await page.goto(`${url}search/`);
        return search(page, list[index] as string);
      }),
    );
    const { seconds } = await inFreshPage(browser, async (page) => {
      await page.goto(`${url}search/`);
      await search(page, 'the');
      return repeat(list.length, async (index) => {
        // A query that follows at once counts as typing, and waits for a pause.
        await page.waitForTimeout(500);
        return search(page, list[index] as string);
      });
    });
    rows[`Later searches, ${kind} words`] = { seconds };
  }
  server.close();
  return rows;
}
