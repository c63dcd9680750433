import { getCompileCacheDir } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { LIB_DIR } from '../../system/program.ts';
import type { TaskServer } from './task.ts';

const MOST_CORES = 8;

/**
 * docs/reference/performance.md has what they save. Only thresholds are safe to change while V8 runs: a switch
 * such as `--no-regexp-tier-up` can crash it.
 */
const V8_FLAGS = [
  // On a machine with memory to spare, V8 lets garbage grow to four times what is in use.
  '--heap-growing-percent=100',
  // That would make a new thread's small heap collect all the time.
  '--initial-old-space-size=128',
  // Only the few hottest functions repay the costliest compiler, which each thread runs anew.
  '--invocation-count-for-turbofan=200000',
];

export interface Thread {
  server: TaskServer;
  end(): Promise<unknown>;
}

function startThread(): Thread {
  const compileCache = getCompileCacheDir();
  const worker = new Worker(join(LIB_DIR, 'worker.js'), {
    // A folder of their own, because V8 refuses code that was compiled under other flags.
    env: { ...process.env, NODE_COMPILE_CACHE: compileCache ? join(compileCache, 'threads') : '' },
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
  let calls = 0;
  const server = createBirpc<TaskServer>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listen) => worker.on('message', listen),
      timeout: -1,
      // Only a thread that is at work keeps the process alive.
      async onRequest(_, send) {
        if (calls++ === 0) worker.ref();
        await send().finally(() => --calls === 0 && worker.unref());
      },
    },
  );
  worker.on('error', (error: Error) => server.$close(error));
  worker.on('exit', (code) => server.$close(new Error(`A thread ended with code ${code}.`)));
  function end(): Promise<unknown> {
    // Counts as a call, or a late answer could let the process go before the thread has ended.
    calls++;
    return worker.terminate();
  }
  return { server, end };
}

/** One for each core but the one that the main thread works on. */
export function startThreads(): Thread[] {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  return Array.from({ length: Math.min(availableParallelism(), MOST_CORES) - 1 }, startThread);
}
