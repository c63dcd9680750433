// Finds a Node new enough for Sessionbook. Plain JavaScript, because it runs on the old one.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** Oldest usable release of each supported line: Astro, `node:sqlite` and zstd set these. */
const MINIMUM = ['22.23.4', '24.15.0', '26.0.0'];

/** Not `localeCompare`, whose tables take every command 5 ms to load. @param {string} version @returns {string} */
const sortable = (version) => version.replace(/\d+/g, (number) => number.padStart(4, '0'));

/** @param {string} version @returns {boolean} */
export function isNewEnough(version) {
  const major = Number.parseInt(version, 10);
  const minimum = MINIMUM.find((line) => Number.parseInt(line, 10) === major) ?? '26.0.0';
  return sortable(version) >= sortable(minimum);
}

/** The path of a usable Node, installed from conda-forge on first need. @returns {string} */
export function usableNode() {
  if (isNewEnough(process.versions.node)) return process.execPath;

  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sessionbook', 'node-24');
  const node = join(prefix, process.platform === 'win32' ? 'node.exe' : 'bin/node');
  // Written last, so that an interrupted install is done again.
  const finished = join(prefix, '.installed');
  if (existsSync(finished)) return node;

  const tooOld = `Sessionbook needs Node 24.15 or later (or 22.23.4), and this is ${process.version}.`;
  if (spawnSync('micromamba', ['--version']).error) {
    throw new Error(
      `${tooOld}\nInstall Node 24 from https://nodejs.org, or put micromamba on PATH to have it fetched.`,
    );
  }
  console.error(`${tooOld}\nInstalling Node 24 from conda-forge into ${prefix}, once.`);
  const request = [
    'create',
    '-y',
    '-q',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    'nodejs>=24.15,<25',
  ];
  // Its output goes to stderr: stdout carries results and the MCP protocol.
  if (spawnSync('micromamba', request, { stdio: ['ignore', 2, 2] }).status !== 0) {
    throw new Error(
      'micromamba could not install Node. Install Node 24 from https://nodejs.org and try again.',
    );
  }
  writeFileSync(finished, '');
  return node;
}

/** Runs a script under a usable Node and ends as it ends. @param {string[]} args @returns {void} */
export function launch(args) {
  let node;
  try {
    node = usableNode();
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    process.exit(1);
  }
  const PATH = `${dirname(node)}${delimiter}${process.env.PATH}`;
  const child = spawn(node, args, {
    stdio: 'inherit',
    env: { ...process.env, PATH, ASTRO_TELEMETRY_DISABLED: '1' },
  });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}
