// This folder is the adapter around Pagefind: nothing outside it knows Pagefind's files, script or settings.
//
// A segment is one Pagefind index with one page, which lists the keys of each cell in turn. So the position at
// which Pagefind finds a key tells its cell. Pagefind's own way, a page for each text, costs twice as much.

/** Must equal the version in package.json. Before raising both, run test/analysis/search/pagefind.test.ts. */
export const PAGEFIND_VERSION = '1.6.0';

/** The same for every segment. Browsers may keep them, so a change to either needs a new name. */
export const SCRIPT_FILE = `pagefind-${PAGEFIND_VERSION}.js`;
export const WASM_FILE = `pagefind-${PAGEFIND_VERSION}.wasm.bin`;

/** Pagefind's own name for the latter. */
export const WASM_NAME = 'wasm.unknown.pagefind';

export const headFile = (segment: string): string => `${segment}.bin`;
/** `name` is Pagefind's, such as `index/zz_11f1313.pf_index`. */
export const chunkFile = (segment: string, name: string): string => `${segment}-${name.split('/').at(-1)}`;

export interface SegmentHead {
  /** How many keys each cell has. */
  counts: number[];
  /** Distinct keys, spread so evenly that each of Pagefind's chunks holds some. */
  probes: string[];
  /** Pagefind's two start-up files, which saves two round trips. */
  entry: unknown;
  meta: number[];
}

/** Ends every key. Pagefind matches by prefix, and would otherwise also offer words that the query begins with. */
export const KEY_END = '0';

/** Only lower-case ASCII letters and digits, which Pagefind neither splits, folds nor drops. Keeps prefixes. */
export const spell = (key: string): string =>
  key.replace(/[^a-z1-9]/g, (char) => `q${char.charCodeAt(0).toString(35).replaceAll(KEY_END, 'z')}`);
