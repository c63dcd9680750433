// Runs the real command, in a folder of its own with an empty home.
import { spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT } from './folders.ts';

export const COMMAND = join(ROOT, 'scripts/sessionbook.mjs');

export function environment(folder: string) {
  const home = join(folder, 'home');
  const homes = {
    DSH_HOME: join(home, '.dsh'),
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    GEMINI_CLI_HOME: home,
    OPENCODE_DB: undefined,
    PI_CODING_AGENT_DIR: join(home, '.pi/agent'),
    PI_CODING_AGENT_SESSION_DIR: undefined,
    COPILOT_HOME: join(home, '.copilot'),
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_DATA_HOME: join(home, '.local/share'),
    XDG_STATE_HOME: join(home, '.local/state'),
  };
  return { ...process.env, HOME: home, USERPROFILE: home, ...homes, NO_COLOR: '1' };
}

export function run(folder: string, ...args: string[]) {
  const options = { cwd: folder, env: environment(folder), encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  return spawnSync(process.execPath, [COMMAND, ...args], options);
}

/** Returns stdout, and throws with stderr if the command fails. */
export function succeed(folder: string, ...args: string[]) {
  const { status, stdout, stderr } = run(folder, ...args);
  if (status !== 0) throw new Error(`sessionbook ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return stdout;
}

export const start = (folder: string, ...args: string[]) =>
  spawn(process.execPath, [COMMAND, ...args], { cwd: folder, env: environment(folder) });

/** Runs `sessionbook serve` on a free port. */
export async function serve(folder: string, ...args: string[]) {
  const child = start(folder, 'serve', '--port', '0', ...args);
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (data) => (output += data));
    child.stdout.on('data', (data) => {
      const found = /http:\/\/\S+/.exec((output += data));
      if (found) resolve(found[0]);
    });
    child.on('exit', () => reject(new Error(`sessionbook serve ended:\n${output}`)));
  });
  return { url, output: () => output, stop: () => void child.kill() };
}

/** Every file below a folder, by its relative path. */
export function filesBelow(folder: string): Record<string, Buffer> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

/** The same with each byte as a character, which gives readable differences. */
export const textsBelow = (folder: string) =>
  Object.fromEntries(
    Object.entries(filesBelow(folder)).map(([path, bytes]) => [path, bytes.toString('latin1')]),
  );

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));
