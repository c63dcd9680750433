// File history in pieces, so that the browser loads little and a new session rewrites little.
import { ZIPPED } from '../../model/zipped.ts';
import type { ListedDigest } from './digest.ts';
import type { FileEntry } from './file-index.ts';
import type { HistorySource } from './history.ts';
import { hashName } from './names.ts';
import type { FileWork } from './touches.ts';

const FILES_PER_SHARD = 200;
const MOST_SHARDS = 256;

export const FILE_INDEX_PATH = `files/data/index${ZIPPED}`;

/** A power of two, so that it seldom changes. */
export function shardCountFor(sources: HistorySource[]): number {
  const files = sources.reduce((sum, { work }) => sum + (work?.files.length ?? 0), 0);
  return Math.min(MOST_SHARDS, 2 ** Math.ceil(Math.log2(Math.max(1, files / FILES_PER_SHARD))));
}

const shardIndex = (path: string, count: number): number => hashName(path) % count;
/** Zipped, because each shard repeats the titles and requests of its sessions. */
const numberedShard = (index: number, count: number): string => `files/data/${count}-${index}${ZIPPED}`;

/** From the site root. It holds that path in every project. */
export const shardPath = (path: string, count: number): string =>
  numberedShard(shardIndex(path, count), count);

function withOnly(files: FileWork['files'], whole: FileWork): FileWork {
  const work: FileWork = { files, requests: {}, tests: {} };
  for (const [, touches] of files) {
    for (const touch of touches) {
      const [request, test = -1] = [touch[2], touch[7]];
      const run = whole.tests[test];
      work.requests[request] = whole.requests[request] ?? '';
      if (run) work.tests[test] = run;
    }
  }
  return work;
}

function sliceOf({ summary, work }: ListedDigest, files: FileWork['files']): HistorySource {
  const { id, title, project, person, agentName, startedAt } = summary;
  return { summary: { id, title, project, person, agentName, startedAt }, work: withOnly(files, work) };
}

export interface Shard {
  path: string;
  /** Changes with its content, and is far cheaper to work out. */
  key: string;
  /** The part of each session that concerns this shard's files. */
  sources(): HistorySource[];
}

/** Empty ones too, so that a path that no session touched is not mistaken for a failed request. */
export function shardsOf(digests: ListedDigest[], count: number): Shard[] {
  const members = Array.from({ length: count }, (): [ListedDigest, FileWork['files']][] => []);
  for (const digest of digests) {
    for (const file of digest.work.files) {
      const shard = members[shardIndex(file[0], count)];
      const last = shard?.at(-1);
      if (last?.[0] === digest) last[1].push(file);
      else shard?.push([digest, [file]]);
    }
  }
  return members.map((shard, index) => ({
    path: numberedShard(index, count),
    key: shard.map(([{ key }]) => key).join(),
    sources: () => shard.map((member) => sliceOf(...member)),
  }));
}

type PackedEntry = [project: string, path: string, changes: number, sessions: number, seconds: number];

export const packIndex = (files: FileEntry[]): PackedEntry[] =>
  files.map(({ project, path, changes, sessions, time }) => [project, path, changes, sessions, time / 1000]);

export const unpackIndex = (packed: PackedEntry[]): FileEntry[] =>
  packed.map(([project, path, changes, sessions, seconds]) => ({
    project,
    path,
    changes,
    sessions,
    time: seconds * 1000,
  }));
