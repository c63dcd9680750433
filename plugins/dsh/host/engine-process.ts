// Runs the engine in a process of its own, so that neither its work nor its failures reach DSH's thread.
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Engine, Harness } from '../../../src/commands/plugin/contract.ts';

const CALL_TIMEOUT_MS = 120_000;
/** An engine that nobody calls gives its memory back. */
const IDLE_MS = 10 * 60_000;

export class EngineProcess {
  readonly #start: () => { rpc: BirpcReturn<Engine, Harness>; stop(): void };
  #running: { rpc: BirpcReturn<Engine, Harness>; stop(): void } | undefined;
  readonly #idle = setTimeout(() => this.stop(), IDLE_MS).unref();

  constructor(harness: Harness, config: unknown, { node, lib }: { node: string; lib: string }) {
    this.#start = () => {
      const child = fork(join(lib, 'plugin.js'), [JSON.stringify(config ?? {})], {
        execPath: node,
        // Without DSH's own flags, and with less room for garbage, as in the command line.
        execArgv: ['--heap-growing-percent=30'],
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      });
      const rpc = createBirpc<Engine, Harness>(harness, {
        post: (message) => child.send(message, () => {}),
        on: (listener) => void child.on('message', listener),
        timeout: CALL_TIMEOUT_MS,
        onTimeoutError: () => void stop(),
      });
      const stop = (): void => {
        if (this.#running?.rpc === rpc) this.#running = undefined;
        rpc.$close(new Error('Sessionbook’s engine stopped. Try again, or run `sessionbook plugin dsh`.'));
        child.kill();
      };
      child.on('error', stop).on('exit', stop);
      return { rpc, stop };
    };
  }

  /** Starts it where needed, also after a crash. */
  get engine(): Engine {
    this.#idle.refresh();
    return (this.#running ??= this.#start()).rpc;
  }

  stop(): void {
    this.#running?.stop();
  }
}
