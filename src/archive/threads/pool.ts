import { getCompileCacheDir } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { LIB_DIR } from '../../system/program.ts';

const MAX_THREADS = 8;

/** docs/reference/performance.md has what each is measured to save. */
const V8_FLAGS = [
  // On a machine with memory to spare, V8 lets garbage grow to four times what is in use.
  '--heap-growing-percent=30',
  // That would make a small heap collect all the time.
  '--initial-old-space-size=128',
  // Only the few hottest functions repay the costliest compiler, which each thread runs anew.
  '--invocation-count-for-turbofan=60000',
];

export function startThreads(): Piscina {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  const threads = Math.min(availableParallelism(), MAX_THREADS);
  const compileCache = getCompileCacheDir();
  return new Piscina({
    // A folder of their own, because V8 refuses code that was compiled under other flags.
    env: { ...process.env, NODE_COMPILE_CACHE: compileCache ? join(compileCache, 'threads') : '' },
    filename: join(LIB_DIR, 'worker.js'),
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: 2,
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
}
