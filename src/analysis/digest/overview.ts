// The digests as the archive-wide pages read them, worked out once for all of them.
import { type LedgerEntry, ledgerOf } from '../report/ledger.ts';
import { type Digest, type ListedDigest, listedOf } from './digest.ts';
import { type FileEntry, indexFiles } from './file-index.ts';
import { projectSlug } from './names.ts';
import { type Row, rowOf } from './rows.ts';
import { shardCountFor } from './shards.ts';

export interface Overview {
  /** Newest first. */
  digests: ListedDigest[];
  rows: Row[];
  files: FileEntry[];
  ledger: LedgerEntry[];
  /** Names by slug, the most recently active first. */
  projects: Map<string, string>;
  shardCount: number;
}

export function overviewOf(all: Digest[]): Overview {
  const digests = listedOf(all)
    .reverse()
    .sort((a, b) => (b.summary.startedAt ?? 0) - (a.summary.startedAt ?? 0));
  const rows = digests.map(rowOf);
  const projects = [...new Set(rows.map(({ project }) => project))];
  return {
    digests,
    rows,
    files: indexFiles(digests),
    ledger: ledgerOf(digests),
    projects: new Map(projects.map((project) => [projectSlug(project), project])),
    shardCount: shardCountFor(digests),
  };
}
