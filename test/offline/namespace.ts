// Runs real programs in a network namespace that has only loopback, so that they can reach nothing else.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

export const PATH = [dirname(process.execPath), '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(':');

export const hasNamespaces =
  spawnSync('unshare', ['-rn', 'ip', 'link', 'set', 'lo', 'up'], { env: { PATH } }).status === 0;

/** Starts a namespace around `server`, a Node script with its arguments that prints its address. */
export async function offline(...server: string[]) {
  const script = 'ip link set lo up && exec "$@"';
  const holder = spawn('unshare', ['-rn', 'sh', '-c', script, 'sh', 'node', ...server], {
    env: { PATH },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [address] = await once(holder.stdout, 'data');
  const enter = ['--target', `${holder.pid}`, '--user', '--net', '--preserve-credentials'];
  return {
    address: `${address}`.trim(),
    /** The arguments of `nsenter` that lead into it. */
    enter,
    /** The program gets `env` and no other variable. */
    run(command: string[], cwd: string, env: Record<string, string>) {
      const running = promisify(execFile)('nsenter', [...enter, ...command], {
        cwd,
        env: { PATH, ...env },
        timeout: 150_000,
      });
      running.child.stdin!.end();
      return running;
    },
    [Symbol.dispose]: () => void holder.kill(),
  };
}
