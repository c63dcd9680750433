// The files that the engine reads, made from the index in the cache.
import { gzipSync } from 'node:zlib';
import type { Facets } from '../../analysis/search/filter-table.ts';
import { type Catalog, dayOf } from '../../analysis/search/format.ts';
import { packKey, packOf, packPieces } from '../../analysis/search/packs.ts';
import { SCRIPT_FILE, WASM_FILE } from '../../analysis/search/pagefind/segment.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { readPart } from './bundle-file.ts';
import { type Levels, unitsIn } from './levels.ts';
import type { IndexedUnit } from './write-level.ts';

export interface SearchIndex {
  /** The bundles of all families and notes, oldest first. */
  bundles: string[];
  levels: Levels;
}

/** The files and folders of the cache that are published as they are. Each has a new name when it changes. */
export function copiesOf({ levels }: SearchIndex): string[] {
  const folders = levels.flatMap((level) => level?.name ?? []);
  return folders.length > 0 ? [SCRIPT_FILE, WASM_FILE, ...folders] : [];
}

/** For each pack's path, a way to make it. */
export function packsOf(workspace: Workspace, { levels }: SearchIndex): Map<string, () => Uint8Array> {
  const readers = new Map(
    unitsIn(levels).flatMap(({ bundle, texts }) =>
      texts.map(([name, start, length]) => [
        name,
        (): Uint8Array => readPart(workspace, bundle, start, length),
      ]),
    ),
  );
  const read = (name: string): Uint8Array => (readers.get(name) as () => Uint8Array)();
  const packs = Map.groupBy(readers.keys(), packKey).values().map(packOf);
  return new Map(
    packs.map(({ path, records }) => [path, () => Buffer.concat(packPieces(records.map(read)))]),
  );
}

/** Gzipped. */
export function catalogOf(index: SearchIndex): Buffer {
  const levels = index.levels.filter((level) => level !== null);
  const placed = new Map<string, [unit: IndexedUnit, firstRecord: number]>();
  let next = 0;
  for (const unit of levels.flatMap(({ units }) => units)) {
    if (!unit.outdated) placed.set(unit.bundle, [unit, next]);
    next += unit.texts.length;
  }
  const numbers = new Map<string, number>();
  const facets: Facets[] = [];
  const numberOf = (unit: IndexedUnit): number => {
    const key = JSON.stringify(unit.facets);
    if (!numbers.has(key)) numbers.set(key, facets.push(unit.facets) - 1);
    return numbers.get(key) as number;
  };
  const day = (time: number | undefined): number | null => (time === undefined ? null : dayOf(time));
  const catalog: Catalog = {
    levels: levels.map(({ name, records, tables, segments }) => ({ name, records, tables, segments })),
    facets,
    subjects: index.bundles.toReversed().map((bundle) => {
      const [unit, first] = placed.get(bundle) as [IndexedUnit, number];
      return [
        numberOf(unit),
        day(unit.startedAt),
        day(unit.endedAt),
        first,
        unit.texts.map(([name]) => name),
      ];
    }),
  };
  return gzipSync(JSON.stringify(catalog));
}
