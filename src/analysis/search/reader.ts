// Reads the index's files, and asks Pagefind which records hold a key.
import {
  bucketOf,
  type Catalog,
  CATALOG_FILE,
  FIELDS,
  KEY_END,
  type Level,
  runFile,
  type Segment,
  segmentFile,
  segmentOf,
  spell,
  textFile,
  type TextRecord,
  WASM_FILE,
} from './format.ts';
import { hasBit, runLayout } from './runs.ts';

/** The site in a browser, and the cache in Node. Paths are from the index's folder. */
export interface IndexSource {
  /** Unzipped. */
  read(path: string): Promise<Uint8Array>;
  readRange(path: string, start: number, length: number): Promise<Uint8Array>;
  importClient(path: string): Promise<PagefindClient>;
}

interface PagefindInstance {
  preload(term: string): Promise<unknown>;
  search(term: string): Promise<{ results: { words: number[] }[] }>;
}

export interface PagefindClient {
  createInstance(options: { basePath: string; noWorker: boolean }): PagefindInstance;
  useFetch(fetch: (url: string) => Promise<unknown>): void;
}

/**
 * Goes before Pagefind's script, and shadows two globals for it alone. Its files then come through us,
 * which lets it run in Node and shows us the failures that it would only log; and it no longer sleeps
 * 50 ms while it waits for them.
 */
export const CLIENT_PRELUDE =
  'let fetch;export const useFetch=f=>{fetch=f};const setTimeout=f=>globalThis.setTimeout(f);';

const parseJson = <Value>(bytes: Uint8Array): Value => JSON.parse(new TextDecoder().decode(bytes)) as Value;

/** Keeps the latest `size` results of `load`. */
function remember<Key, Value>(
  size: number,
  load: (key: Key) => Promise<Value>,
): (key: Key) => Promise<Value> {
  const kept = new Map<Key, Promise<Value>>();
  return (key) => {
    const value = kept.get(key) ?? load(key);
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > size) kept.delete(kept.keys().next().value as Key);
    return value;
  };
}

const MOST_PROBES = 2;
const NEXT_LETTERS = `${KEY_END}123456789abcdefghijklmnopqrstuvwxyz`;

/** Where the keys that start with `term` are in a segment's page, rising. */
async function positionsOf(instance: PagefindInstance, term: string, probes: string[]): Promise<number[]> {
  const inside = probes.filter((probe) => probe.startsWith(term));
  if (inside.length > MOST_PROBES) {
    // Pagefind's time is quadratic in the words that match, as thousands of ids or timestamps may.
    const parts: number[][] = [];
    for (const letter of NEXT_LETTERS) parts.push(await positionsOf(instance, term + letter, inside));
    return parts.flat().sort((a, b) => a - b);
  }
  // It loads only the chunk in which a prefix starts, but the words may run on into the next ones.
  if (!term.endsWith(KEY_END)) await instance.preload([term, ...inside, `${term}zzzz`].join(' '));
  return (await instance.search(term)).results[0]?.words ?? [];
}

/** Once anything has failed it stays failed: open a new one. */
export class IndexReader {
  readonly catalog: Catalog;
  readonly records: number;
  readonly #source: IndexSource;
  readonly #client: Promise<PagefindClient>;
  readonly #wasm: Promise<Uint8Array>;
  #failure: unknown;
  #started: Promise<unknown> = Promise.resolve();

  static async open(source: IndexSource): Promise<IndexReader> {
    const wasm = source.read(WASM_FILE);
    wasm.catch(() => {});
    return new IndexReader(source, parseJson(await source.read(CATALOG_FILE)), wasm);
  }

  private constructor(source: IndexSource, catalog: Catalog, wasm: Promise<Uint8Array>) {
    this.catalog = catalog;
    this.records = catalog.levels.reduce((sum, { records }) => sum + records, 0);
    this.#source = source;
    this.#wasm = wasm;
    this.#client = source.importClient(catalog.client);
    // Its failure surfaces with the first word.
    this.#client.catch(() => {});
  }

  readonly text = remember(64, async (name: string) =>
    parseJson<TextRecord>(await this.#source.read(textFile(name))),
  );
  readonly #segment = remember(Infinity, async (name: string) =>
    parseJson<Segment>(await this.#source.read(segmentFile(name))),
  );

  readonly #instance = remember(Infinity, async (name: string) => {
    const [client] = await Promise.all([this.#client, this.#wasm, this.#segment(name)]);
    // One at a time: they share one WebAssembly module, which two would each start anew.
    const starting = this.#started.then(async () => {
      client.useFetch((url) => this.#respond(url));
      const instance = client.createInstance({ basePath: `/${name}/`, noWorker: true });
      await instance.preload('');
      return instance;
    });
    this.#started = starting;
    return starting;
  });

  async #respond(url: string): Promise<unknown> {
    const [, name = '', file = ''] = url.split('/');
    const bytes = async (): Promise<Uint8Array> => {
      if (file === WASM_FILE) return this.#wasm;
      if (file === 'index') return this.#source.read(url.slice(1));
      return Uint8Array.from(atob((await this.#segment(name)).meta), (char) => char.charCodeAt(0));
    };
    return {
      ok: true,
      json: async () => (await this.#segment(name)).entry,
      arrayBuffer: () => bytes().catch((error: unknown) => Promise.reject((this.#failure = error))),
    };
  }

  async #eachLevel(fill: (level: Level, part: Uint8Array) => Promise<void>): Promise<Uint8Array> {
    const all = new Uint8Array(this.records);
    let start = 0;
    await Promise.all(
      this.catalog.levels.map((level) => fill(level, all.subarray(start, (start += level.records)))),
    );
    if (this.#failure) throw this.#failure;
    return all;
  }

  /** For each record, the fields that hold the key, as bits. */
  fieldsWith(key: string, asPrefix: boolean): Promise<Uint8Array> {
    const term = spell(key) + (asPrefix ? '' : KEY_END);
    return this.#eachLevel(async ({ segments }, fields) => {
      const name = segments[segmentOf(bucketOf(key), segments.length)] as string;
      const [instance, { counts, probes }] = await Promise.all([this.#instance(name), this.#segment(name)]);
      let [cell, end] = [-1, 0];
      for (const position of await positionsOf(instance, term, probes)) {
        while (position >= end) end += counts[++cell] ?? Infinity;
        const record = Math.floor(cell / FIELDS.length);
        fields[record] = (fields[record] as number) | (1 << (cell % FIELDS.length));
      }
    });
  }

  /** For each record, 1 if it may hold the run. */
  readonly recordsWithRun = remember(64, (row: number) =>
    this.#eachLevel(async ({ records, runs }, flags) => {
      const { rowBytes, rowsPerFile } = runLayout(records);
      const file = runFile(runs, Math.floor(row / rowsPerFile));
      const bits = await this.#source.readRange(file, (row % rowsPerFile) * rowBytes, rowBytes);
      for (let record = 0; record < records; record++) flags[record] = Number(hasBit(bits, record));
    }),
  );
}
