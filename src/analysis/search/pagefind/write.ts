// Feeds a segment to Pagefind, and keeps what is needed of its output.
import type * as Pagefind from 'pagefind';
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

/** For Pagefind's process. */
export const PAGEFIND_ENVIRONMENT = {
  // In keys. Far below the default, which makes a chunk about 25 KB.
  PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE: '4000',
  // Its threads spend as much time contending as working, so we run several processes instead.
  RAYON_NUM_THREADS: '1',
};

/** One that Pagefind does not stem. */
const LANGUAGE = 'zz';
/** Several for each chunk. */
const KEYS_PER_PROBE = 1000;

/**
 * Goes before Pagefind's script, and shadows two globals for it alone. Its files then come through us,
 * which lets it run in Node and shows us the failures that it would only log; and it no longer sleeps
 * 50 ms while it waits for them.
 */
const SCRIPT_PRELUDE =
  'let fetch;export const useFetch=f=>{fetch=f};const setTimeout=f=>globalThis.setTimeout(f);';

function succeeded<Response extends { errors: string[] }>(response: Response): Response {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join('; ')}`);
  return response;
}

/** Taken from a sample, which spares sorting all the keys. */
function probesOf(keys: string[]): string[] {
  const step = 25;
  const sample = keys.filter((_, at) => at % step === 0).sort();
  return [...new Set(sample.filter((_, at) => at % (KEYS_PER_PROBE / step) === 0))];
}

export interface SegmentContent {
  /** Starts the paths of its files. */
  name: string;
  /** Those of each cell in turn. */
  keys: string[];
  /** How many each cell has. */
  counts: number[];
}

/** The segment's files and the two that all segments share, by path. All but the script are gzipped. */
export async function segmentFiles(
  pagefind: Pick<typeof Pagefind, 'createIndex'>,
  { name, keys, counts }: SegmentContent,
  zip: (text: string) => Uint8Array,
): Promise<Map<string, Uint8Array | string>> {
  const index = succeeded(await pagefind.createIndex({ forceLanguage: LANGUAGE }))
    .index as Pagefind.PagefindIndex;
  const spelt = keys.map((key) => spell(key) + KEY_END);
  // Pagefind refuses an empty page.
  const content = `${spelt.join(' ')} ${KEY_END}`;
  succeeded(await index.addCustomRecord({ url: 'segment', content, language: LANGUAGE }));
  const { files } = succeeded(await index.getFiles());
  await index.deleteIndex();

  function output(ending: string): Uint8Array {
    const file = files.find(({ path }) => path.endsWith(ending));
    if (!file) throw new Error(`Pagefind wrote no ${ending}.`);
    return file.content;
  }
  const text = (ending: string): string => new TextDecoder().decode(output(ending));
  const head: SegmentHead = {
    counts,
    probes: probesOf(spelt),
    entry: JSON.parse(text('pagefind-entry.json')),
    meta: [...output('.pf_meta')],
  };
  return new Map<string, Uint8Array | string>([
    [SCRIPT_FILE, SCRIPT_PRELUDE + text('pagefind.js')],
    [WASM_FILE, output(WASM_NAME)],
    [headFile(name), zip(JSON.stringify(head))],
    ...files
      .filter(({ path }) => path.endsWith('.pf_index'))
      .map(({ path, content: bytes }) => [chunkFile(name, path.replaceAll('\\', '/')), bytes] as const),
  ]);
}
