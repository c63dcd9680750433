// A bundle is all that search needs of one family or note, in one file of the cache: its records' compressed
// texts, then its facts and keys, then the length of those. Indexing and publishing each read only their part.
import { hash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Facets } from '../../analysis/search/filter-table.ts';
import { writeAtomically } from '../../system/files.ts';
import { codeKey } from '../../system/program.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { RecordKeys } from './keys.ts';

/** A record's name, and where its text lies in the bundle. */
export type BundledText = [name: string, start: number, length: number];

export interface BundleFacts {
  facets: Facets;
  startedAt?: number;
  endedAt?: number;
  texts: BundledText[];
}

export interface SearchBundle {
  facts: BundleFacts;
  records: RecordKeys[];
}

const LENGTH_BYTES = 4;

export const searchDir = ({ cacheDir }: Workspace): string => join(cacheDir, 'search');

/** Safe on file systems that ignore case, and short, because the catalog lists one for each record. */
export const nameOf = (content: string | Uint8Array): string => hash('sha256', content).slice(0, 12);

export const bundleName = (contentKey: string): string => `${nameOf(codeKey('search') + contentKey)}.bundle`;

export const bundleSize = (workspace: Workspace, name: string): number =>
  statSync(join(searchDir(workspace), name)).size;

/** Of a file in the search cache. */
export function readPart(workspace: Workspace, name: string, start: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const file = openSync(join(searchDir(workspace), name), 'r');
  try {
    readSync(file, bytes, 0, length, start);
    return bytes;
  } finally {
    closeSync(file);
  }
}

export function readBundle(workspace: Workspace, name: string): SearchBundle {
  const end = bundleSize(workspace, name) - LENGTH_BYTES;
  const length = readPart(workspace, name, end, LENGTH_BYTES).readUInt32BE();
  return deserialize(readPart(workspace, name, end - length, length)) as SearchBundle;
}

export function writeBundle(
  workspace: Workspace,
  name: string,
  bundle: SearchBundle,
  texts: Uint8Array[],
): void {
  const serialized = serialize(bundle);
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(serialized.length);
  writeAtomically(join(searchDir(workspace), name), Buffer.concat([...texts, serialized, length]));
}
