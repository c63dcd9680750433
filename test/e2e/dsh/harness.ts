// The real DSH with the packed plugin, a scripted model and Chromium. All three run with an empty environment,
// in a network namespace that has only loopback.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { chromiumPath, HOW_TO_GET_CHROMIUM } from '../../../scripts/chromium.ts';
import { ROOT } from '../../folders.ts';
import { hasNamespaces, offline, PATH } from '../../offline/namespace.ts';
import type { Script } from './model.ts';

const DSH = process.env.TEST_DSH ?? '';

function whatIsMissing() {
  if (!DSH) return 'Run `.ci/install-dsh FOLDER`, and set TEST_DSH to that folder.';
  if (!chromiumPath) return HOW_TO_GET_CHROMIUM;
  if (!hasNamespaces) return 'It needs `unshare -rn` and `ip`, as on Linux with user namespaces.';
}

export const missing = whatIsMissing();
if (missing && process.env.CI) throw new Error(`The DSH test cannot run. ${missing}`);
if (missing) process.stderr.write(`Skipping the DSH test. ${missing}\n`);

function addressOf(child: ChildProcess) {
  let output = '';
  return new Promise<string>((resolve, reject) => {
    child.stderr!.on('data', (data) => (output += data));
    child.stdout!.on('data', (data) => {
      const [address] = /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec((output += data)) ?? [];
      if (address) resolve(address);
    });
    child.on('exit', () => reject(new Error(`It ended without an address:\n${output}`)));
  });
}

/** The package as npm would publish it, with this checkout's dependencies. Returns its command. */
function unpackSessionbook(folder: string) {
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder];
  const name = execFileSync('npm', pack, { cwd: ROOT, encoding: 'utf8' }).trim();
  execFileSync('tar', ['xzf', name], { cwd: folder });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'package/node_modules'));
  return join(folder, 'package/scripts/sessionbook.mjs');
}

export async function openHarness(folder: string, script: Script) {
  const [home, workspace] = [join(folder, 'home'), join(folder, 'uploader')];
  for (const each of [home, workspace]) mkdirSync(each, { recursive: true });
  writeFileSync(join(folder, 'script.json'), JSON.stringify(script));
  const programs = [join(DSH, 'node_modules/.bin'), join(DSH, 'pnpm/node_modules/.bin')];
  const namespace = await offline(join(import.meta.dirname, 'model.ts'), join(folder, 'script.json'));
  const { enter } = namespace;
  const env: Record<string, string> = {
    PATH: [...programs, PATH].join(':'),
    HOME: home,
    DSH_HOME: join(home, '.dsh'),
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_BASE_URL: namespace.address,
    DEEPSEEK_API_KEY: 'invented',
  };

  let dsh: ChildProcess | undefined;
  const inside = { env, cwd: workspace, encoding: 'utf8', stdio: 'pipe' } as const;
  const run = (...line: string[]) => execFileSync('nsenter', [...enter, ...line], inside);
  const command = unpackSessionbook(folder);

  return {
    home,
    workspace,
    run,
    sessionbook: (...args: string[]) => run('node', command, ...args),
    startDsh() {
      dsh = spawn('nsenter', [...enter, 'dsh', 'web', '--port', '0', '--no-open'], inside);
      return addressOf(dsh);
    },
    launchBrowser() {
      const executablePath = join(folder, 'chromium');
      writeFileSync(executablePath, `#!/bin/sh\nexec nsenter ${enter.join(' ')} '${chromiumPath}' "$@"\n`, {
        mode: 0o755,
      });
      return chromium.launch({ executablePath, env: { PATH: env.PATH!, HOME: home } });
    },
    async close() {
      if (dsh?.kill()) await once(dsh, 'exit');
      namespace[Symbol.dispose]();
    },
  };
}
