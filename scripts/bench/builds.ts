// Times commands from start to exit, as a user waits for them.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../sources.mjs';
import { logsIn, spread } from './corpus/folder.ts';
import { measure, type Measurement, repeat } from './measure.ts';

export const COMMAND = join(ROOT, 'scripts/sessionbook.mjs');

export const sessionbook = (folder: string, ...args: string[]): Promise<Measurement> =>
  measure(folder, process.execPath, [COMMAND, ...args]);

/** A folder that holds only a copy of the corpus, as `logs`: some peers write beside the logs. */
export function reset(folder: string, corpus: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  cpSync(corpus, join(folder, 'logs'), { recursive: true });
  // Or writing all this to disk would take a core from whatever is timed next.
  spawnSync('sync');
}

export function timePeer(folder: string, corpus: string, commandLine: string): Promise<Measurement> {
  reset(folder, corpus);
  return measure(folder, 'sh', ['-c', commandLine.replaceAll('{logs}', 'logs').replaceAll('{out}', 'out')]);
}

export function timeColdBuild(folder: string, corpus: string, ...args: string[]): Promise<Measurement> {
  reset(folder, corpus);
  return sessionbook(folder, 'build', 'logs', ...args);
}

const CHANGES = 5;

export interface HeldBack {
  path: string;
  bytes: Buffer;
}

/** Builds without some logs, and with only the first half of some others. */
export async function buildInPart(
  folder: string,
  corpus: string,
): Promise<Record<'added' | 'grown', HeldBack[]>> {
  reset(folder, corpus);
  const all = logsIn(join(folder, 'logs'));
  const logs = spread(all, CHANGES * 2).map(({ path }) => ({ path, bytes: readFileSync(path) }));
  const { added = [], grown = [] } = Object.groupBy(logs, (_, index) => (index % 2 ? 'added' : 'grown'));
  for (const { path } of added) rmSync(path);
  for (const { path, bytes } of grown) writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
  await sessionbook(folder, 'build', 'logs');
  return { added, grown };
}

/** Puts logs back one build at a time. */
export async function timeChanges(folder: string, corpus: string): Promise<Record<string, Measurement>> {
  const { added, grown } = await buildInPart(folder, corpus);
  const restore = (list: HeldBack[]): Promise<Measurement> =>
    repeat(list.length, (index) => {
      const { path, bytes } = list[index] as HeldBack;
      writeFileSync(path, bytes);
      return sessionbook(folder, 'build', 'logs');
    });
  return {
    ...(added.length > 0 && { 'One session added': await restore(added) }),
    'One session grown': await restore(grown),
    'Nothing changed': await repeat(CHANGES, () => sessionbook(folder, 'build', 'logs')),
  };
}
