// Search in Node, for the CLI and MCP: the site's engine on the index in the cache. It needs no site.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, zstdDecompressSync } from 'node:zlib';
import type { Archive } from '../catalog/archive.ts';
import { hostedUrl } from '../../model/anchor.ts';
import { UserError } from '../../model/errors.ts';
import { describeMistake } from '../../analysis/search/mistakes.ts';
import { search } from '../../analysis/search/engine.ts';
import { CATALOG_FILE } from '../../analysis/search/format.ts';
import { mistakeIn } from '../../analysis/search/query.ts';
import { IndexReader } from '../../analysis/search/reader.ts';
import type { IndexSource } from '../../analysis/search/source.ts';
import type { Fallback } from '../../analysis/search/readings.ts';
import type { FileHit, Result, Verified } from '../../analysis/search/result.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Job } from '../threads/job.ts';
import { readPart, searchDir } from './bundle-file.ts';
import { catalogOf, copiesOf, packsOf, type SearchIndex } from './published.ts';
import { withSearchIndex } from './update.ts';

export type { Hit } from '../../analysis/search/hits.ts';
export type { FileHit, Result };

export interface SearchOptions {
  /** How many sessions and notes at most; 20 by default. */
  limit?: number;
  /** Only the sessions of the project with exactly this name, whatever the query says. */
  project?: string;
  /** Every hit of each session, instead of its best three. */
  allHits?: boolean;
}

export interface SearchResponse {
  files: FileHit[];
  results: Result[];
  /** Whether the limit cut the results short. */
  hasMore: boolean;
  /** Set when the query as typed found nothing. */
  fallback?: Fallback;
}

export interface Search {
  /** Throws a `UserError` for a filter with an impossible value, unless that is found as text. */
  search(query: string, options?: SearchOptions): Promise<SearchResponse>;
}

function sourceOf(workspace: Workspace, index: SearchIndex): IndexSource {
  const made = packsOf(workspace, index).set(CATALOG_FILE, () => catalogOf(index));
  const read = (path: string): Uint8Array =>
    made.get(path)?.() ?? readFileSync(join(searchDir(workspace), path));
  return {
    read: async (path) => read(path),
    readRange: async (path, start, length) => readPart(workspace, path, start, length),
    unzip: async (bytes) => gunzipSync(bytes),
    unzstd: zstdDecompressSync,
    // As data, so that Node takes it for a module whatever package the cache lies in.
    importScript: (path) =>
      import(`data:text/javascript;base64,${Buffer.from(read(path)).toString('base64')}`),
  };
}

async function respond(
  reader: IndexReader,
  query: string,
  { limit = 20, project, allHits }: SearchOptions,
): Promise<SearchResponse> {
  const files: FileHit[] = [];
  const matches: Verified[] = [];
  let fallback: Fallback | undefined;
  for await (const batch of search(reader, query, { project })) {
    fallback = batch.fallback;
    files.push(...batch.files);
    matches.push(...batch.matches);
    if (matches.length > limit) break;
  }
  const results: Result[] = [];
  for (const match of matches.slice(0, limit))
    results.push(allHits ? { ...match.result, hits: await match.allHits(), hasMore: false } : match.result);
  return { files, results, hasMore: matches.length > limit, fallback };
}

function withHostedLinks(response: SearchResponse, site: string | undefined): SearchResponse {
  const hosted = <Found extends { url: string }>(found: Found): Found => ({
    ...found,
    url: hostedUrl(site, found.url),
  });
  const results = response.results.map((result) => ({ ...hosted(result), hits: result.hits.map(hosted) }));
  return { ...response, files: response.files.map(hosted), results };
}

/** The first search indexes whatever has changed since the last search or build. */
export function openSearch(job: Job, archive: Archive): Search {
  let opened: { version: string; reader: IndexReader } | undefined;
  return {
    async search(query, options = {}) {
      return withSearchIndex(job, archive, async (index) => {
        const version = JSON.stringify([index.bundles, copiesOf(index)]);
        const reader =
          opened?.version === version
            ? opened.reader
            : await IndexReader.open(sourceOf(job.workspace, index));
        // A reader that fails is not kept.
        opened = undefined;
        const response = await respond(reader, query, options);
        opened = { version, reader };
        const mistake = response.results.length === 0 && mistakeIn(query);
        if (mistake) throw new UserError(describeMistake(mistake, 'en'));
        return withHostedLinks(response, job.workspace.settings.url);
      });
    },
  };
}
