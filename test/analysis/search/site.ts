// A site built by the real command, and the engine on its published index.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import type { ArchivedSession } from '../../../src/model/session.ts';
import { search } from '../../../src/analysis/search/engine.ts';
import { IndexReader } from '../../../src/analysis/search/reader.ts';
import type { IndexSource } from '../../../src/analysis/search/source.ts';
import { encodeSession } from '../../../src/archive/store/format.ts';
import { sessionFile } from '../../../src/archive/store/layout.ts';
import { filesBelow } from '../../cli.ts';
import { decompressed } from '../../decompressed.ts';

export function write(file: string, content: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export function store(folder: string, ...sessions: ArchivedSession[]) {
  for (const each of sessions)
    write(join(folder, 'content', sessionFile(each.id, each.person)), encodeSession(each).bytes);
}

let opened = 0;

/** Notes the paths that it reads in `reads`. */
export const sourceOf = (index: string, reads: string[] = []): IndexSource => ({
  async read(path) {
    reads.push(path);
    return readFileSync(join(index, path));
  },
  unzip: async (bytes) => gunzipSync(bytes),
  unzstd: zstdDecompressSync,
  readRange: async (path, start, length) => readFileSync(join(index, path)).subarray(start, start + length),
  // A module of its own, as each page has.
  importScript: (path) =>
    import(
      `data:text/javascript;base64,${btoa(`/*${opened++}*/`.padEnd(12))}${readFileSync(join(index, path), 'base64')}`
    ),
});

export async function openSite(folder: string) {
  const reads: string[] = [];
  const reader = await IndexReader.open(sourceOf(join(folder, 'dist/pagefind'), reads));
  async function find(query: string, project?: string) {
    const batches = await Array.fromAsync(search(reader, query, { project }));
    return {
      fallback: batches[0]!.fallback,
      files: batches.flatMap(({ files }) => files),
      results: batches.flatMap(({ matches }) => matches.map(({ result }) => result)),
    };
  }
  /** Of the sessions that match the query as it is typed. */
  async function ids(query: string) {
    const { results, fallback } = await find(query);
    return fallback ? [] : results.map(({ id }) => id);
  }
  return { reader, reads, find, ids };
}

export type SiteSearch = Awaited<ReturnType<typeof openSite>>;

/** The names of the index's files that hold a word. */
export const indexFilesWith = (folder: string, word: string) =>
  Object.entries(filesBelow(join(folder, 'dist/pagefind')))
    .filter(([path, bytes]) => (path.includes('runs-') ? bytes : decompressed(bytes)).includes(word))
    .map(([path]) => path);
