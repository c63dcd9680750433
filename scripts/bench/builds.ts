// Times builds from nothing, from start to exit, as a user waits for them.
import { cpSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../sources.mjs';
import { writeLongOutput } from './corpus/long-output.ts';
import { flushDisk, measure, type Measurement, repeat, type Rows, summarise } from './measure.ts';

export const COMMAND = join(ROOT, 'scripts/sessionbook.mjs');

export const sessionbook = (folder: string, ...args: string[]): Promise<Measurement> =>
  measure(folder, process.execPath, [COMMAND, ...args]);

/** A folder that holds at most a copy of the corpus, as `logs`: some peers write beside the logs. */
function reset(folder: string, corpus?: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  if (corpus) cpSync(corpus, join(folder, 'logs'), { recursive: true });
  flushDisk();
}

function siteIn(folder: string): Measurement['site'] {
  const entries = readdirSync(join(folder, 'dist'), { recursive: true, withFileTypes: true });
  const sizes = entries.flatMap((each) =>
    each.isFile() ? statSync(join(each.parentPath, each.name)).size : [],
  );
  return { files: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}

const COLD_BUILDS = {
  encrypted: ['Cold build, `--encrypt`', '--encrypt'],
  'no-search': ['Cold build, `--no-search`', '--no-search'],
  // Last, because the other parts start from what it leaves.
  cold: ['Cold build'],
} as const;

export interface Contest {
  /** Each is `name=command`. */
  peers: string[];
  runs: number;
  wants(part: keyof typeof COLD_BUILDS): boolean;
}

/** Takes turns between the contenders, so that a slow spell of the machine falls on all. The peers come first. */
export async function timeColdBuilds(folder: string, corpus: string, contest: Contest): Promise<Rows> {
  const contenders = new Map<string, () => Promise<Measurement>>();
  for (const [name = '', ...rest] of contest.peers.map((peer) => peer.split('='))) {
    const command = rest.join('=').replaceAll('{logs}', 'logs').replaceAll('{out}', 'out');
    contenders.set(name, () => measure(folder, 'sh', ['-c', command]));
  }
  for (const [part, [name, ...args]] of Object.entries(COLD_BUILDS)) {
    if (!contest.wants(part as keyof typeof COLD_BUILDS)) continue;
    contenders.set(name, async () => ({
      ...(await sessionbook(folder, 'build', 'logs', ...args)),
      site: siteIn(folder),
    }));
  }

  const measured = new Map<string, Measurement[]>();
  for (let run = 0; run < contest.runs; run++) {
    for (const [name, contender] of contenders) {
      reset(folder, corpus);
      measured.set(name, [...(measured.get(name) ?? []), await contender()]);
    }
  }
  return Object.fromEntries([...measured].map(([name, each]) => [name, summarise(each)]));
}

export async function timeDemo(folder: string): Promise<Rows> {
  const build = (): Promise<Measurement> => {
    reset(folder);
    return sessionbook(folder, 'build');
  };
  return { "The demo's first build": await repeat(3, build) };
}

export async function timeLongOutputs(folder: string): Promise<Rows> {
  const rows: Rows = {};
  for (const megabytes of [3, 30]) {
    reset(folder);
    writeLongOutput(join(folder, 'long.jsonl'), megabytes * 1e6);
    rows[`One output of ${megabytes} MB`] = await sessionbook(folder, 'build', 'long.jsonl');
  }
  return rows;
}
