// Search in Node, for the CLI and MCP: the site's engine on the index in the cache. It needs no site.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { Archive } from '../catalog/archive.ts';
import { UserError } from '../../model/errors.ts';
import { describeMistake } from '../../analysis/search/mistakes.ts';
import { search } from '../../analysis/search/engine.ts';
import { CATALOG_FILE, textFile } from '../../analysis/search/format.ts';
import { mistakeIn } from '../../analysis/search/query.ts';
import { IndexReader, type IndexSource } from '../../analysis/search/reader.ts';
import type { FileHit, Result, Verified } from '../../analysis/search/result.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Job } from '../threads/job.ts';
import { type BundledRecord, readBundle, searchDir } from './bundle.ts';
import { catalogOf, type SearchIndex, withSearchIndex } from './update.ts';
import { CLIENT_SOURCE } from './segments.ts';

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
}

export interface Search {
  /** Throws a `UserError` for a filter with an impossible value. */
  search(query: string, options?: SearchOptions): Promise<SearchResponse>;
}

function sourceOf(workspace: Workspace, index: SearchIndex): IndexSource {
  const dir = searchDir(workspace);
  const bundles = new Map(
    index.units.flatMap(({ bundle, texts }) => texts.map((name) => [textFile(name), bundle])),
  );
  let latest: { bundle: string; records: BundledRecord[] } | undefined;
  function readZipped(path: string): Uint8Array {
    const bundle = bundles.get(path);
    if (!bundle) return path === CATALOG_FILE ? catalogOf(index) : readFileSync(join(dir, path));
    if (latest?.bundle !== bundle) latest = { bundle, records: readBundle(workspace, bundle).records };
    return (latest.records.find(({ name }) => textFile(name) === path) as BundledRecord).text;
  }
  return {
    read: async (path) => gunzipSync(readZipped(path)),
    readRange: async (path, start, length) => readFileSync(join(dir, path)).subarray(start, start + length),
    importClient: () => import(pathToFileURL(join(dir, CLIENT_SOURCE)).href),
  };
}

async function respond(
  reader: IndexReader,
  query: string,
  { limit = 20, project, allHits }: SearchOptions,
): Promise<SearchResponse> {
  const files: FileHit[] = [];
  const matches: Verified[] = [];
  for await (const batch of search(reader, query, { project })) {
    files.push(...batch.files);
    matches.push(...batch.matches);
    if (matches.length > limit) break;
  }
  const results: Result[] = [];
  for (const match of matches.slice(0, limit))
    results.push(allHits ? { ...match.result, hits: await match.allHits(), hasMore: false } : match.result);
  return { files, results, hasMore: matches.length > limit };
}

/** The first search indexes whatever has changed since the last search or build. */
export function openSearch(job: Job, archive: Archive): Search {
  let opened: { levels: string; reader: IndexReader } | undefined;
  return {
    async search(query, options = {}) {
      const mistake = mistakeIn(query);
      if (mistake) throw new UserError(describeMistake(mistake, 'en'));
      return withSearchIndex(job, archive, async (index) => {
        const levels = JSON.stringify(index.levels);
        const reader =
          opened?.levels === levels ? opened.reader : await IndexReader.open(sourceOf(job.workspace, index));
        // A reader that fails is not kept.
        opened = undefined;
        const response = await respond(reader, query, options);
        opened = { levels, reader };
        return response;
      });
    },
  };
}
