// Logs for tests of the whole pipeline: session `n` always says the same, and only grows.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { archiveId } from '../src/system/id.ts';
import { readJson } from './cli.ts';
import { image, log, run, say, user } from './ingest/readers/claude-code/logs.ts';

export const sourceIdOf = (n: number) => `${String(n).padStart(8, '0')}-2222-4333-8444-555555555555`;
export const idOf = (n: number) => archiveId('claude-code', sourceIdOf(n));

/** A word that only this turn of this session holds. */
export const wordOf = (n: number, turn: number) => `wick${n}x${turn}z`;

export interface LogOptions {
  turns?: number;
  cwd?: string;
  withImage?: boolean;
}

export function logOf(n: number, { turns = 2, cwd = '/srv/lamp', withImage = false }: LogOptions = {}) {
  const records = Array.from({ length: turns }, (_, index) => {
    const word = wordOf(n, index + 1);
    const edit = { file_path: `${cwd}/src/flame${n % 3}.ts`, old_string: 'dim', new_string: word };
    return [
      user([{ type: 'text', text: `Trim ${word} please` }, ...(withImage && index === 0 ? [image] : [])]),
      ...run('Edit', edit, 'The file has been updated.'),
      ...run('Bash', { command: 'npm test' }, 'Tests  3 passed (3)'),
      say(`Trimmed ${word}.`, { stop_reason: 'end_turn' }),
    ];
  });
  // The builders number calls across logs, which would make two copies of one session differ.
  const ids = new Map<string, string>();
  return log(records, { sessionId: sourceIdOf(n), cwd }, `${sourceIdOf(n)}-`).replace(
    /(toolu|msg)_\d+/g,
    (id, kind) => {
      if (!ids.has(id)) ids.set(id, `${kind}_${n}_${ids.size}`);
      return ids.get(id)!;
    },
  );
}

export function write(folder: string, path: string, content: string) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

export const writeLog = (folder: string, n: number, options?: LogOptions) =>
  write(folder, `logs/${n}.jsonl`, logOf(n, options));

export const writeSettings = (folder: string, settings: object) =>
  write(folder, 'sessionbook.config.json', JSON.stringify(settings));

export const published = (folder: string, out = 'dist'): any[] =>
  readJson(folder, out, 'sessions.json').sessions;
