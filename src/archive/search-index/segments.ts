// Runs Pagefind's processes, which index the rare keys.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type * as Pagefind from 'pagefind';
import {
  PAGEFIND_ENVIRONMENT,
  type SegmentContent,
  segmentFiles,
} from '../../analysis/search/pagefind/write.ts';
import { allFinished } from '../../system/all-finished.ts';

const MOST_PROCESSES = 4;

async function startProcess(number: number): Promise<typeof Pagefind> {
  // Each copy of the module runs a process of its own, which its first call starts.
  const pagefind = (await import(`${import.meta.resolve('pagefind')}?${number}`)) as typeof Pagefind;
  const { env } = process;
  process.env = { ...env, ...PAGEFIND_ENVIRONMENT };
  const starting = pagefind.createIndex();
  process.env = env;
  await starting;
  return pagefind;
}

export async function writeSegments(dir: string, segments: SegmentContent[]): Promise<void> {
  const queue = segments.values();
  const processes = Math.min(segments.length, availableParallelism(), MOST_PROCESSES);
  await allFinished(
    Array.from({ length: processes }, async (_, number) => {
      const pagefind = await startProcess(number);
      try {
        for (const segment of queue) {
          for (const [path, content] of await segmentFiles(pagefind, segment, gzipSync))
            writeFileSync(join(dir, path), content);
        }
      } finally {
        await pagefind.close();
      }
    }),
  );
}
