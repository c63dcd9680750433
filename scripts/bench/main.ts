// `npm run bench`: times Sessionbook, and any peers, on one corpus in one run.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Browser } from 'playwright-core';
import { hasChromium, HOW_TO_GET_CHROMIUM, launchChromium } from '../chromium.ts';
import { ROOT } from '../sources.mjs';
import { sessionbook, timeColdBuilds, timeDemo, timeLongOutputs } from './builds.ts';
import { holdBack, timeChanges } from './changes.ts';
import { type CorpusOptions, generateCorpus, logsIn, queriesFor } from './corpus/folder.ts';
import { timeBrowser, timeCommands, timeMcp } from './interfaces.ts';
import type { Rows } from './measure.ts';
import { timeProvenance } from './provenance.ts';
import { printHead, printRows, type Scale } from './table.ts';
import { timeCheckouts, timeSync } from './team.ts';
import { timeWatch } from './watch.ts';

/** These start from a cold build. */
const ON_ARCHIVE = ['cli', 'mcp', 'browser', 'changes', 'watch', 'checkout', 'sync'] as const;
const PARTS = ['cold', 'no-search', 'encrypted', ...ON_ARCHIVE, 'demo', 'growth'] as const;
type Part = (typeof PARTS)[number];

interface Options extends Omit<CorpusOptions, 'sessions'> {
  corpus?: string;
  sessions: string[];
  peer: string[];
  runs: number;
  only?: Part[];
}

const typed = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

const {
  corpus: given,
  sessions: sizes,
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
  .option('--sessions <number...>', 'how many to generate; each number gets a table', ['2000'])
  .option('--turns <number>', 'in every generated session')
  .option('--seed <seed>', 'for the generator', '1')
  .option('--text <dir>', 'where the generator takes its text from', typed, join(ROOT, 'node_modules'))
  .option('--format <format>', 'claude-code or dsh', 'claude-code')
  .option('--peer <name=command...>', 'shell commands to time; {logs} and {out} stand for the folders', [])
  .option('--runs <number>', 'of each cold build', Number, 3)
  .addOption(new Option('--only <part...>', 'what to measure (default: all)').choices(PARTS))
  .parse()
  .opts<Options>();

const wants = (...parts: Part[]): boolean => !only || parts.some((part) => only.includes(part));

/** A part that fails must not cost the minutes that the others took to prepare. */
async function runPart(part: Part, measure: () => Promise<Rows>, scale?: Scale): Promise<void> {
  try {
    if (wants(part)) printRows(await measure(), scale);
  } catch (error) {
    console.error(`The part ${part} failed.`, error);
    process.exitCode = 1;
  }
}

async function inBrowser(work: (browser: Browser) => Promise<Rows>): Promise<Rows> {
  if (!hasChromium) {
    console.error(`Skipping the browser. ${HOW_TO_GET_CHROMIUM}`);
    return {};
  }
  const browser = await launchChromium();
  return work(browser).finally(() => browser.close());
}

async function benchmark(corpus: string, folder: string): Promise<void> {
  const logs = logsIn(corpus);
  const logBytes = logs.reduce((sum, { size }) => sum + size, 0);
  printHead(`${logs.length} logs, ${(logBytes / 1e6).toFixed(1)} MB`);
  const cold = await timeColdBuilds(folder, corpus, {
    peers,
    runs,
    wants: (part) => (part === 'cold' ? wants(part, ...ON_ARCHIVE) : wants(part)),
  });
  const peerTimes = Object.values(cold).map(({ seconds }) => seconds);
  const scale = { peerSeconds: Math.min(...peerTimes.slice(0, peers.length)), logBytes };
  printRows(cold, scale);

  const queries = queriesFor(corpus);
  await runPart('cli', async () => ({
    ...(await timeCommands(folder, queries)),
    ...(await timeProvenance(folder)),
  }));
  await runPart('mcp', () => timeMcp(folder, queries));
  await runPart('browser', () => inBrowser((browser) => timeBrowser(folder, queries, browser)));
  if (!wants('changes', 'watch', 'checkout', 'sync')) return;
  const { added, grown, watched, pushed, synced } = await holdBack(folder);
  await runPart('changes', () => timeChanges(folder, added, grown), scale);
  await runPart('watch', () => inBrowser((browser) => timeWatch(folder, watched, browser)));
  await runPart('checkout', () => timeCheckouts(folder, pushed), scale);
  await runPart('sync', () => timeSync(folder, synced));
}

async function benchmarkAll(scratch: string): Promise<void> {
  const folder = join(scratch, 'work');
  // Compiles, if the source has changed.
  await sessionbook(scratch, '--version');
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}; Node ${process.version}`);
  if (wants('demo', 'growth')) printHead('Without a corpus');
  await runPart('demo', () => timeDemo(folder));
  await runPart('growth', () => timeLongOutputs(folder));
  if (!wants('cold', 'no-search', 'encrypted', ...ON_ARCHIVE)) return;
  if (given) return benchmark(given, folder);
  for (const sessions of sizes) {
    const corpus = join(scratch, `corpus-${sessions}`);
    generateCorpus(corpus, { ...generation, sessions });
    await benchmark(corpus, folder);
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'sessionbook-bench-'));
await benchmarkAll(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
