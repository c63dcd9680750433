// Reads the index's files: which records hold a key or a run, and a record's text.
import { addFields, parseTable, tablesWith } from './common-keys.ts';
import {
  type Catalog,
  CATALOG_FILE,
  FIELDS,
  type Level,
  runFile,
  segmentName,
  segmentOf,
  tableFile,
  type TextRecord,
} from './format.ts';
import { packKey, packOf, recordAt } from './packs.ts';
import { SegmentReader } from './pagefind/read.ts';
import { hasBit, runLayout } from './runs.ts';
import { type IndexSource, parseJson, readUnzipped, remember } from './source.ts';

/** After any read has failed, all later ones do too: open a new reader. */
export class IndexReader {
  readonly catalog: Catalog;
  readonly #source: IndexSource;
  readonly #segments: SegmentReader;
  readonly #packs: Map<string, string[]>;

  static async open(source: IndexSource): Promise<IndexReader> {
    return new IndexReader(source, parseJson(await readUnzipped(source, CATALOG_FILE)));
  }

  private constructor(source: IndexSource, catalog: Catalog) {
    this.catalog = catalog;
    this.#source = source;
    this.#segments = new SegmentReader(source);
    this.#packs = Map.groupBy(new Set(catalog.subjects.flatMap(([, , , , texts]) => texts)), packKey);
  }

  /** Loads ahead what a rare word will need. A failure surfaces with that word. */
  warmUp(): void {
    this.#segments.start().catch(() => {});
  }

  readonly text = remember(64, async (name: string) => {
    const { path, records } = packOf(this.#packs.get(packKey(name)) ?? []);
    const zipped = recordAt(await this.#source.read(path), records.indexOf(name));
    return parseJson<TextRecord>(this.#source.unzstd(zipped));
  });

  readonly #table = remember(64, async (path: string) => parseTable(await readUnzipped(this.#source, path)));

  async #eachLevel(fill: (level: Level, part: Uint8Array) => Promise<void>): Promise<Uint8Array> {
    const { levels } = this.catalog;
    const all = new Uint8Array(levels.reduce((sum, { records }) => sum + records, 0));
    let start = 0;
    await Promise.all(levels.map((level) => fill(level, all.subarray(start, (start += level.records)))));
    return all;
  }

  /** For each record, the fields that hold the key, as bits. */
  fieldsWith(key: string, asPrefix: boolean): Promise<Uint8Array> {
    return asPrefix ? this.#withPrefix(key) : this.#withKey(key);
  }

  readonly #withKey = remember(64, (key: string) => this.#lookUp(key, false));
  readonly #withPrefix = remember(64, (key: string) => this.#lookUp(key, true));

  #lookUp(key: string, asPrefix: boolean): Promise<Uint8Array> {
    return this.#eachLevel(async ({ name, tables, segments }, fields) => {
      const files = tablesWith(tables, key, asPrefix).map((number) => this.#table(tableFile(name, number)));
      const found = (await Promise.all(files)).filter((table) => addFields(table, key, asPrefix, fields));
      if (found.length > 0 && !asPrefix) return;
      const segment = segmentName(name, segmentOf(key, segments));
      for (const cell of await this.#segments.cellsWith(segment, key, asPrefix)) {
        const record = Math.floor(cell / FIELDS.length);
        fields[record] = (fields[record] as number) | (1 << (cell % FIELDS.length));
      }
    });
  }

  /** For each record, 1 if it may hold the run. */
  readonly recordsWithRun = remember(64, (row: number) =>
    this.#eachLevel(async ({ name, records }, flags) => {
      const { rowBytes, rowsPerFile } = runLayout(records);
      const file = runFile(name, Math.floor(row / rowsPerFile));
      const bits = await this.#source.readRange(file, (row % rowsPerFile) * rowBytes, rowBytes);
      for (let record = 0; record < records; record++) flags[record] = Number(hasBit(bits, record));
    }),
  );
}
