// The site's index, read over HTTP.
import { decompress } from 'fzstd';
import { CATALOG_FILE, INDEX_FOLDER } from '../../analysis/search/format.ts';
import { IndexReader } from '../../analysis/search/reader.ts';
import type { IndexSource } from '../../analysis/search/source.ts';
import { siteUrl } from '../frame/client/page.ts';
import { unzipped } from '../frame/client/unzipped.ts';

const PARTIAL_CONTENT = 206;

let opened: Promise<IndexReader> | undefined;
let failures = 0;

async function request(path: string, options: RequestInit): Promise<Response> {
  const response = await fetch(siteUrl(`${INDEX_FOLDER}/${path}`), options);
  if (!response.ok) throw new Error(`Could not load ${path} (status ${response.status}).`);
  return response;
}

const source: IndexSource = {
  async read(path) {
    // Every other file has a new name when it changes.
    const cache = path === CATALOG_FILE || failures > 0 ? 'no-cache' : 'default';
    return new Uint8Array(await (await request(path, { cache })).arrayBuffer());
  },
  unzip: async (bytes) =>
    new Uint8Array(await unzipped(new Response(bytes as Uint8Array<ArrayBuffer>)).arrayBuffer()),
  unzstd: decompress,
  async readRange(path, start, length) {
    const response = await request(path, { headers: { range: `bytes=${start}-${start + length - 1}` } });
    // Some hosts send the whole file.
    return new Uint8Array(
      await response.arrayBuffer(),
      response.status === PARTIAL_CONTENT ? 0 : start,
      length,
    );
  },
  // Browsers remember an import that failed.
  importScript: (path) => import(siteUrl(`${INDEX_FOLDER}/${path}${failures ? `?${failures}` : ''}`)),
};

export const siteIndex = (): Promise<IndexReader> => (opened ??= IndexReader.open(source));

export function forgetIndex(): void {
  opened = undefined;
  failures++;
}
