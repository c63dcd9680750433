import { getCompileCacheDir } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { LIB_DIR } from '../../system/program.ts';
import type { TaskServer } from './task.ts';

const MOST_CORES = 8;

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
  return { server, end: () => worker.terminate() };
}

/** One for each core but the one that the main thread works on. */
export function startThreads(): Thread[] {
  return Array.from({ length: Math.min(availableParallelism(), MOST_CORES) - 1 }, startThread);
}
