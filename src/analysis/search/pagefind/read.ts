// Asks Pagefind's script which cells of a segment hold a key.
import { type IndexSource, parseJson, readUnzipped, remember } from '../source.ts';
import {
  chunkFile,
  headFile,
  KEY_END,
  SCRIPT_FILE,
  type SegmentHead,
  spell,
  WASM_FILE,
  WASM_NAME,
} from './segment.ts';

interface Instance {
  preload(term: string): Promise<unknown>;
  search(term: string): Promise<{ results: { words: number[] }[] }>;
}

interface PagefindScript {
  createInstance(options: { basePath: string; noWorker: boolean }): Instance;
  useFetch(fetch: (url: string) => Promise<unknown>): void;
}

const MOST_PROBES = 4;
const NEXT_LETTERS = `${KEY_END}123456789abcdefghijklmnopqrstuvwxyz`;

/** Where the keys that start with `term` are in a segment's page, rising. */
async function positionsOf(instance: Instance, term: string, probes: string[]): Promise<number[]> {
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

/** After any read has failed, all later ones do too: make a new one. */
export class SegmentReader {
  readonly #source: IndexSource;
  #failure: unknown;
  #started: Promise<unknown> = Promise.resolve();

  constructor(source: IndexSource) {
    this.#source = source;
  }

  readonly #script = remember(1, () => this.#source.importScript(SCRIPT_FILE) as Promise<PagefindScript>);
  readonly #wasm = remember(1, () => readUnzipped(this.#source, WASM_FILE));
  readonly #head = remember(Infinity, async (segment: string) =>
    parseJson<SegmentHead>(await readUnzipped(this.#source, headFile(segment))),
  );

  /** Loads what every segment needs. */
  async start(): Promise<PagefindScript> {
    return (await Promise.all([this.#script(undefined), this.#wasm(undefined)]))[0];
  }

  readonly #instance = remember(Infinity, async (segment: string) => {
    const [script] = await Promise.all([this.start(), this.#head(segment)]);
    // One at a time: they share one WebAssembly module, which two would each start anew.
    const starting = this.#started.then(async () => {
      script.useFetch((url) => this.#respond(url));
      const instance = script.createInstance({
        basePath: `/${encodeURIComponent(segment)}/`,
        noWorker: true,
      });
      await instance.preload('');
      return instance;
    });
    this.#started = starting;
    return starting;
  });

  async #respond(url: string): Promise<unknown> {
    const [, base = '', file] = url.split('/');
    const segment = decodeURIComponent(base);
    const bytes = async (): Promise<Uint8Array> => {
      if (file === WASM_NAME) return this.#wasm(undefined);
      if (file === 'index') return readUnzipped(this.#source, chunkFile(segment, url));
      return Uint8Array.from((await this.#head(segment)).meta);
    };
    return {
      ok: true,
      json: async () => (await this.#head(segment)).entry,
      arrayBuffer: () => bytes().catch((error: unknown) => Promise.reject((this.#failure = error))),
    };
  }

  /** Rising, and with repeats where a cell has several keys with the prefix. */
  async cellsWith(segment: string, key: string, asPrefix: boolean): Promise<number[]> {
    const [instance, { counts, probes }] = await Promise.all([this.#instance(segment), this.#head(segment)]);
    const positions = await positionsOf(instance, spell(key) + (asPrefix ? '' : KEY_END), probes);
    if (this.#failure) throw this.#failure;
    let [cell, end] = [-1, 0];
    return positions.map((position) => {
      while (position >= end) end += counts[++cell] ?? Infinity;
      return cell;
    });
  }
}
