import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newPassphrase, PASSPHRASE_VARIABLE } from '../../src/site/encryption/passphrase.ts';

export interface Measurement {
  seconds: number;
  /** Peak resident memory of the process and all its descendants together. Linux only. */
  megabytes?: number;
  /** What a browser fetched. */
  kilobytes?: number;
  /** Of the site that a build wrote. */
  site?: { files: number; bytes: number };
}

export type Rows = Record<string, Measurement>;

const SAMPLE_MS = 100;
const PASSPHRASE = newPassphrase();

function residentKilobytes(pid: number | string): number {
  try {
    const own = Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentKilobytes(child), own);
  } catch {
    // It has just ended, or this system has no /proc.
    return 0;
  }
}

const KEPT_VARIABLES = /^(?:PATH|PATHEXT|SYSTEMROOT|TMPDIR|TEMP|LANG|NODE_OPTIONS)$/i;

/** Nothing that is timed may find the real home folder, or an agent's. */
export function isolated(home: string): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name));
  return {
    ...Object.fromEntries(kept),
    HOME: home,
    USERPROFILE: home,
    XDG_DATA_HOME: join(home, '.local/share'),
    [PASSPHRASE_VARIABLE]: PASSPHRASE,
  };
}

/** Does what is not timed. */
export function git(folder: string, ...args: string[]): void {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'core.compression=0', 'gc.auto=0'];
  const options = { cwd: folder, env: isolated(folder), stdio: 'pipe' } as const;
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], options);
}

/** Or writing to disk what was just prepared would take a core from whatever is timed next. */
export const flushDisk = (): void => void spawnSync('sync');

export async function measure(folder: string, command: string, args: string[]): Promise<Measurement> {
  const startedAt = performance.now();
  const child = spawn(command, args, {
    cwd: folder,
    env: isolated(folder),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let [peak, errors] = [0, ''];
  child.stderr.on('data', (data: Buffer) => (errors = (errors + data.toString()).slice(-2000)));
  const sampler = setInterval(() => (peak = Math.max(peak, residentKilobytes(child.pid ?? 0))), SAMPLE_MS);
  const [code] = await once(child, 'exit').finally(() => clearInterval(sampler));
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${errors}`);
  return { seconds: (performance.now() - startedAt) / 1000, megabytes: peak / 1024 || undefined };
}

export async function time(work: () => Promise<unknown>): Promise<Measurement> {
  const startedAt = performance.now();
  await work();
  return { seconds: (performance.now() - startedAt) / 1000 };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** The median of several runs, but the highest memory. */
export const summarise = (runs: Measurement[]): Measurement => ({
  seconds: median(runs.map(({ seconds }) => seconds)),
  megabytes: Math.max(...runs.map(({ megabytes }) => megabytes ?? 0)) || undefined,
  kilobytes: median(runs.map(({ kilobytes }) => kilobytes ?? 0)) || undefined,
  site: runs[0]?.site,
});

export async function repeat(
  count: number,
  run: (index: number) => Promise<Measurement>,
): Promise<Measurement> {
  const runs: Measurement[] = [];
  for (let index = 0; index < count; index++) runs.push(await run(index));
  return summarise(runs);
}
