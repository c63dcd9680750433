import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../../src/system/files.ts';

export interface CorpusOptions {
  generator: string;
  sessions: string;
  seed: string;
  text: string;
  format: string;
  turns?: string;
}

export function generateCorpus(folder: string, { generator, turns, ...options }: CorpusOptions): void {
  if (!existsSync(generator))
    throw new Error(`${generator} does not exist. Pass --corpus DIR, or --generator FILE.`);
  const args = Object.entries({ out: folder, ...options, ...(turns && { turns }) }).flatMap(
    ([name, value]) => [`--${name}`, value],
  );
  // The generator has said what is wrong.
  if (spawnSync(process.execPath, [generator, ...args], { stdio: ['ignore', 2, 2] }).status !== 0)
    throw new Error('No corpus was made.');
}

/** Smallest first. */
export function logsIn(folder: string): { path: string; size: number }[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.jsonl(\.zstd?)?$/.test(name))
    .map((name) => ({ path: join(folder, name), size: statSync(join(folder, name)).size }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => a.size - b.size);
}

/** `count` items from evenly spaced places, so that no size or age is favoured. */
export const spread = <Item>(items: Item[], count: number): Item[] => [
  ...new Set(
    Array.from(
      { length: count },
      (_, index) => items[Math.floor(((index + 0.5) / count) * items.length)] as Item,
    ),
  ),
];

/** Common words, names made of them, and rare words where the generator planted some. */
export function queriesFor(folder: string): Record<string, string[]> {
  const list = join(folder, 'needles.json');
  const needles = existsSync(list) ? (JSON.parse(readText(list)) as { tool: string }[]) : [];
  return {
    ...(needles.length > 0 && { rare: spread(needles, 6).map(({ tool }) => tool) }),
    common: ['function', 'test', 'file error', 'return value', '"is not"', 'string'],
    // Few sessions have these, but most have the words that they are made of.
    compound: ['getErrorName', 'fileType', 'default_value', 'test/options', '--string', 'file:index'],
  };
}
