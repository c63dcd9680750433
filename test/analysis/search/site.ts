// A site built by the real command, and the engine on its published index.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { ArchivedSession } from '../../../src/model/session.ts';
import { search } from '../../../src/analysis/search/engine.ts';
import { IndexReader } from '../../../src/analysis/search/reader.ts';
import { serializeSession } from '../../../src/archive/store/format.ts';
import { sessionFile } from '../../../src/archive/store/layout.ts';
import { filesBelow } from '../../cli.ts';

export function write(file: string, content: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export function store(folder: string, ...sessions: ArchivedSession[]) {
  for (const each of sessions)
    write(join(folder, 'content', sessionFile(each.id, each.person)), serializeSession(each));
}

let opened = 0;

export async function openSite(folder: string) {
  const index = join(folder, 'dist/pagefind');
  const reads: string[] = [];
  const reader = await IndexReader.open({
    async read(path) {
      reads.push(path);
      return gunzipSync(readFileSync(join(index, path)));
    },
    readRange: async (path, start, length) => readFileSync(join(index, path)).subarray(start, start + length),
    // A module of its own, as each page has.
    importClient: (path) =>
      import(
        `data:text/javascript;base64,${btoa(`/*${opened++}*/`.padEnd(12))}${readFileSync(join(index, path), 'base64')}`
      ),
  });
  async function find(query: string, project?: string) {
    const batches = await Array.fromAsync(search(reader, query, { project }));
    return {
      files: batches.flatMap(({ files }) => files),
      results: batches.flatMap(({ matches }) => matches.map(({ result }) => result)),
    };
  }
  const ids = async (query: string) => (await find(query)).results.map(({ id }) => id);
  return { reader, reads, find, ids };
}

export type SiteSearch = Awaited<ReturnType<typeof openSite>>;

/** The names of the index's files that hold a word. */
export const indexFilesWith = (folder: string, word: string) =>
  Object.entries(filesBelow(join(folder, 'dist/pagefind')))
    .filter(([path, bytes]) => (/\.js$|^runs-/.test(path) ? bytes : gunzipSync(bytes)).includes(word))
    .map(([path]) => path);
