// Indexes a set of families and notes together, into one folder of the cache.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Level, runFile, segmentName, tableFile } from '../../analysis/search/format.ts';
import { runFiles } from '../../analysis/search/runs.ts';
import { allFinished } from '../../system/all-finished.ts';
import { makeFolder } from '../../system/files.ts';
import { gzipBeside } from '../../system/gzip.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type BundleFacts, nameOf, readBundle, searchDir } from './bundle-file.ts';
import { Postings } from './postings.ts';
import { writeSegments } from './segments.ts';

/** A family or note, and the bundle that holds it as it is now. */
export interface Unit {
  id: string;
  bundle: string;
}

export type IndexedUnit = Unit & BundleFacts;

export interface StoredLevel extends Level {
  /** In the order of their records. Those that have changed since are outdated. */
  units: (IndexedUnit & { outdated?: true })[];
}

export async function writeLevel(workspace: Workspace, wanted: Unit[]): Promise<StoredLevel> {
  const postings = new Postings();
  const signatures: Uint8Array[] = [];
  const units = wanted.map(({ id, bundle }) => {
    const { facts, records } = readBundle(workspace, bundle);
    for (const record of records) {
      postings.add(record);
      // A copy, so that the rest of the bundle can be freed.
      signatures.push(new Uint8Array(record.runs));
    }
    return { id, bundle, ...facts };
  });

  const dir = searchDir(workspace);
  const name = `level-${nameOf(units.map(({ bundle }) => bundle).join())}`;
  rmSync(join(dir, name), { recursive: true, force: true });
  makeFolder(join(dir, name));
  const write = (path: string, bytes: Uint8Array): void => writeFileSync(join(dir, path), bytes);

  const tables: string[] = [];
  async function writeTables(): Promise<void> {
    for (const { first, bytes } of postings.tables())
      write(tableFile(name, tables.push(first) - 1), await gzipBeside(bytes));
  }
  async function writeRuns(): Promise<void> {
    let number = 0;
    for (const rows of runFiles(signatures)) {
      write(runFile(name, number++), rows);
      // Pagefind's processes wait for this thread to feed them.
      await setImmediate();
    }
  }
  const segments = postings
    .segments()
    .map((segment, number) => ({ ...segment, name: segmentName(name, number) }));
  // The tables come last, because sorting their keys would keep those processes from starting.
  await allFinished([writeSegments(dir, segments), writeRuns().then(writeTables)]);
  return { name, records: signatures.length, tables, segments: segments.length, units };
}
