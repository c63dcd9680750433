// `npm run bench`: times Sessionbook, and any peers, on one corpus in one run.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import type { Browser } from 'playwright-core';
import { hasChromium, HOW_TO_GET_CHROMIUM, launchChromium } from '../chromium.ts';
import { ROOT } from '../sources.mjs';
import { sessionbook, timeChanges, timeColdBuild, timePeer } from './builds.ts';
import { type CorpusOptions, generateCorpus, logsIn, queriesFor } from './corpus/folder.ts';
import { describeSite, timeBrowser, timeCommands, timeMcp } from './interfaces.ts';
import { type Measurement, summarise } from './measure.ts';
import { timeWatch } from './watch.ts';

const typed = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

const {
  corpus: given,
  peer: peers,
  runs,
  only,
  ...generation
} = new Command('npm run bench --')
  .option('--corpus <dir>', 'logs to use; they are copied, never changed', typed)
  .option(
    '--generator <file>',
    'makes a corpus when none is given',
    typed,
    join(import.meta.dirname, 'corpus/generate.ts'),
  )
  .option('--sessions <number>', 'how many to generate', '2000')
  .option('--turns <number>', 'in every generated session')
  .option('--seed <seed>', 'for the generator', '1')
  .option('--text <dir>', 'where the generator takes its text from', typed, join(ROOT, 'node_modules'))
  .option('--format <format>', 'claude-code or dsh', 'claude-code')
  .option('--peer <name=command...>', 'shell commands to time; {logs} and {out} stand for the folders', [])
  .option('--runs <number>', 'of each cold build', Number, 3)
  .option('--only <part...>', 'of: cold, watch, changes, cli, mcp, browser')
  .parse()
  .opts<CorpusOptions & { corpus?: string; peer: string[]; runs: number; only?: string[] }>();

const wants = (...parts: string[]): boolean => !only || parts.some((part) => only.includes(part));

function printRows(rows: Record<string, Measurement>, peerSeconds: number = Infinity): void {
  for (const [name, { seconds, megabytes, kilobytes }] of Object.entries(rows)) {
    const cells = [
      name,
      seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`,
      peerSeconds < Infinity ? `${(peerSeconds / seconds).toFixed(1)}x` : '',
      megabytes ? `${Math.round(megabytes)} MB` : '',
      kilobytes ? `${Math.round(kilobytes)} KB` : '',
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

/** Takes turns between the contenders, so that a slow spell of the machine falls on all. Returns the fastest peer's time. */
async function compareColdBuilds(folder: string, corpus: string): Promise<number> {
  const contenders = new Map<string, () => Promise<Measurement>>();
  for (const peer of peers) {
    const [name = '', ...command] = peer.split('=');
    contenders.set(name, () => timePeer(folder, corpus, command.join('=')));
  }
  contenders.set('Cold build', () => timeColdBuild(folder, corpus));
  contenders.set('Cold build, `--no-search`', () => timeColdBuild(folder, corpus, '--no-search'));

  const measured = new Map<string, Measurement[]>();
  for (let run = 0; run < runs; run++) {
    for (const [name, contender] of contenders)
      measured.set(name, [...(measured.get(name) ?? []), await contender()]);
  }
  const rows = [...measured].map(([name, each]) => [name, summarise(each)] as const);
  const fastest = Math.min(...rows.slice(0, peers.length).map(([, { seconds }]) => seconds));
  printRows(Object.fromEntries(rows), fastest);
  return fastest;
}

async function inBrowser(work: (browser: Browser) => Promise<Record<string, Measurement>>): Promise<void> {
  if (!hasChromium) return console.error(`Skipping the browser. ${HOW_TO_GET_CHROMIUM}`);
  const browser = await launchChromium();
  printRows(await work(browser).finally(() => browser.close()));
}

async function benchmark(scratch: string): Promise<void> {
  const [corpus, folder] = [given ?? join(scratch, 'corpus'), join(scratch, 'work')];
  if (!given) generateCorpus(corpus, generation);
  // Compiles, if the source has changed.
  await sessionbook(scratch, '--version');
  const logs = logsIn(corpus);
  const megabytes = logs.reduce((sum, { size }) => sum + size, 0) / 1e6;
  console.log(
    `${logs.length} logs, ${megabytes.toFixed(1)} MB; ${availableParallelism()} cores of ${cpus()[0]?.model}; Node ${process.version}\n`,
  );
  console.log(
    '| Case | Time | Against the fastest peer | Peak memory | Fetched |\n| --- | --- | --- | --- | --- |',
  );

  const fastestPeer = wants('cold') ? await compareColdBuilds(folder, corpus) : Infinity;
  if (wants('watch')) await inBrowser((browser) => timeWatch(folder, corpus, browser));
  if (wants('changes')) printRows(await timeChanges(folder, corpus), fastestPeer);
  if (!wants('cli', 'mcp', 'browser')) return;
  if (!wants('changes')) await timeColdBuild(folder, corpus);
  const queries = queriesFor(corpus);
  if (wants('cli')) printRows(await timeCommands(folder, queries));
  if (wants('mcp')) printRows(await timeMcp(folder, queries));
  if (wants('browser')) await inBrowser((browser) => timeBrowser(folder, queries, browser));
  console.log(`\n${describeSite(folder)}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'sessionbook-bench-'));
await benchmark(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
