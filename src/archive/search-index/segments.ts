// Feeds records' keys to Pagefind, and keeps what the engine needs of its output.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type * as Pagefind from 'pagefind';
import { makeFolder, namesIn, readText, writeAtomically } from '../../system/files.ts';
import {
  FIELDS,
  KEY_END,
  runFile,
  type Segment,
  segmentFile,
  WASM_FILE,
} from '../../analysis/search/format.ts';
import { linesIn, type PackedKeys } from '../../analysis/search/keys.ts';
import { runFiles } from '../../analysis/search/runs.ts';
import { CLIENT_PRELUDE } from '../../analysis/search/reader.ts';
import { allFinished } from '../../system/all-finished.ts';

/** Of a language that Pagefind does not stem. */
const LANGUAGE = 'zz';
const MOST_PROCESSES = 4;
/** Half of Pagefind's default, and so half the download for a word. */
const CHUNK_KEYS = 10_000;
const SAMPLE_BYTES = 1000;
const SAMPLES_PER_PROBE = 16;

/** Named so that Node takes it for a module, whatever package the cache lies in. */
export const CLIENT_SOURCE = 'pagefind.mjs';

/** The keys of each record and field in turn, and how many each has. */
function pageOf({ buckets, records }: SegmentTask): { content: string; counts: number[] } {
  const counts: number[] = [];
  const cells: string[] = [];
  for (const keys of records) {
    const texts = FIELDS.map(() => '');
    const lines = keys ? linesIn(keys, ...buckets) : [];
    for (const [line, text] of lines.entries()) texts[line % FIELDS.length] += text;
    for (const text of texts) {
      let count = 0;
      for (let at = 0; (at = text.indexOf(' ', at) + 1) > 0;) count++;
      counts.push(count);
    }
    cells.push(texts.join(''));
  }
  // Pagefind refuses an empty page.
  return { content: cells.join('') + KEY_END, counts };
}

function probesOf(content: string): string[] {
  const samples: string[] = [];
  for (let at = 0, start; (start = content.indexOf(' ', at) + 1) > 0; at = start + SAMPLE_BYTES)
    samples.push(content.slice(start, content.indexOf(' ', start)));
  return [...new Set(samples.sort().filter((_, index) => index % SAMPLES_PER_PROBE === 0))];
}

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join('; ')}`);
  return response;
}

export interface SegmentTask {
  name: string;
  buckets: [first: number, end: number];
  /** Undefined for an outdated one. */
  records: (PackedKeys | undefined)[];
}

async function writeSegment(pagefind: typeof Pagefind, dir: string, task: SegmentTask): Promise<void> {
  const { name } = task;
  const { content, counts } = pageOf(task);
  const [scratch, target] = [join(dir, `${name}.scratch`), join(dir, name)];
  for (const folder of [scratch, target]) rmSync(folder, { recursive: true, force: true });

  const index = succeeded(await pagefind.createIndex({ forceLanguage: LANGUAGE }))
    .index as Pagefind.PagefindIndex;
  succeeded(await index.addCustomRecord({ url: name, content, language: LANGUAGE }));
  succeeded(await index.writeFiles({ outputPath: scratch }));
  await index.deleteIndex();

  const segment: Segment = {
    counts,
    probes: probesOf(content),
    entry: JSON.parse(readText(join(scratch, 'pagefind-entry.json'))),
    meta: readFileSync(
      join(scratch, namesIn(scratch).find((file) => file.endsWith('.pf_meta')) ?? ''),
      'base64',
    ),
  };
  mkdirSync(target);
  renameSync(join(scratch, 'index'), join(target, 'index'));
  writeFileSync(join(dir, segmentFile(name)), gzipSync(JSON.stringify(segment)));
  renameSync(join(scratch, WASM_FILE), join(dir, WASM_FILE));
  writeAtomically(join(dir, CLIENT_SOURCE), CLIENT_PRELUDE + readText(join(scratch, 'pagefind.js')));
  rmSync(scratch, { recursive: true });
}

export async function writeSegments(
  dir: string,
  tasks: SegmentTask[],
  onDone: (count: number) => void,
): Promise<void> {
  process.env.PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE = String(CHUNK_KEYS);
  const queue = tasks.values();
  let done = 0;
  // One to spare, because each waits while this thread prepares its next page.
  const processes = Math.min(tasks.length, availableParallelism() + 1, MOST_PROCESSES);
  await allFinished(
    Array.from({ length: processes }, async (_, number) => {
      // Each copy of the module runs a process of its own.
      const pagefind = (await import(`${import.meta.resolve('pagefind')}?${number}`)) as typeof Pagefind;
      try {
        for (const task of queue) {
          await writeSegment(pagefind, dir, task);
          onDone(++done);
        }
      } finally {
        await pagefind.close();
      }
    }),
  );
}

export function writeRuns(dir: string, name: string, signatures: (Uint8Array | undefined)[]): void {
  makeFolder(join(dir, name));
  let number = 0;
  for (const rows of runFiles(signatures)) writeFileSync(join(dir, runFile(name, number++)), rows);
}
