// The digests as the archive-wide pages read them, worked out once for all of them.
import { type Digest, type ListedDigest, listedOf } from './digest.ts';
import { type FileEntry, indexFiles } from './file-index.ts';
import { projectSlug } from './names.ts';
import { type Row, rowOf } from './rows.ts';
import { shardCountFor } from './shards.ts';

/** The whole archive, or one project. */
export interface ArchiveScope {
  project?: string;
  /** Newest first. */
  digests: ListedDigest[];
  rows: Row[];
  files: FileEntry[];
}

export interface Overview extends ArchiveScope {
  /** By slug, the most recently active first. */
  projects: Map<string, Required<ArchiveScope>>;
  shardCount: number;
}

export function overviewOf(all: Digest[]): Overview {
  const digests = listedOf(all)
    .reverse()
    .sort((a, b) => (b.summary.startedAt ?? 0) - (a.summary.startedAt ?? 0));
  const rows = digests.map(rowOf);
  const files = indexFiles(digests);
  const rowsOf = Map.groupBy(rows, ({ project }) => project);
  const filesOf = Map.groupBy(files, ({ project }) => project);
  const projects: Overview['projects'] = new Map();
  for (const [project, own] of Map.groupBy(digests, ({ summary }) => summary.project)) {
    const scope = {
      project,
      digests: own,
      rows: rowsOf.get(project) ?? [],
      files: filesOf.get(project) ?? [],
    };
    projects.set(projectSlug(project), scope);
  }
  return { digests, rows, files, projects, shardCount: shardCountFor(digests) };
}
