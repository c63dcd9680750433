// Reads the plain site's files out of the encrypted ones.
import { concatBytes } from '@noble/hashes/utils.js';
import { decompress } from 'fzstd';
import { parseJson } from '../../../analysis/search/source.ts';
import { type Bytes, type Cipher, nonceOf } from '../cipher.ts';
import { storedPath } from '../layout.ts';
import { isQuoted, PACK_FILE, type PackContents, PART_BYTES } from '../pack.ts';

export class Unreadable extends Error {
  declare message: 'missing' | 'damaged';
}

export interface PlainFile {
  size: number;
  read(start: number, end: number): Promise<Bytes>;
}

type FetchStored = (path: string, cache: RequestCache) => Promise<Response>;

const KEPT_BYTES = 2 ** 25;
const NEWLINE = 10;
/** A bucket that may not be listed answers 403 for what it lacks. */
const MISSING = [403, 404];

/** The latest files by their stored paths. Decrypting again is quick, and decompressing is not. */
const recent = new Map<string, { nonce: string; content: Bytes }>();
let keptBytes = 0;

function decompressOnce(stored: string, nonce: string, compressed: Bytes): Bytes {
  const known = recent.get(stored);
  const content = known?.nonce === nonce ? known.content : (decompress(compressed) as Bytes);
  recent.delete(stored);
  recent.set(stored, { nonce, content });
  keptBytes += content.length - (known?.content.length ?? 0);
  for (const [oldest, file] of recent) {
    if (keptBytes <= KEPT_BYTES) break;
    keptBytes -= file.content.length;
    recent.delete(oldest);
  }
  return content;
}

/** The program's scripts and styles, which every page asks for. */
export const isNamedByContent = (path: string): boolean => /^assets\/.*\.(js|css)$/.test(path);

const inMemory = (content: Bytes): PlainFile => ({
  size: content.length,
  read: async (start, end) => content.subarray(start, end),
});

export class SiteFiles {
  readonly #cipher: Cipher;
  readonly #fetchStored: FetchStored;

  constructor(cipher: Cipher, fetchStored: FetchStored) {
    this.#cipher = cipher;
    this.#fetchStored = fetchStored;
  }

  async #load(path: string, cache: RequestCache): Promise<Bytes> {
    const stored = storedPath(this.#cipher, path);
    const known = cache === 'default' && isNamedByContent(path) && recent.get(stored);
    if (known) return known.content;
    const response = await this.#fetchStored(stored, cache);
    if (!response.ok && !MISSING.includes(response.status))
      throw new Error(`The host answered with status ${response.status}.`);
    const sealed = new Uint8Array(await response.arrayBuffer());
    const compressed = response.ok && (await this.#cipher.open(path, sealed));
    if (compressed) return decompressOnce(stored, nonceOf(sealed).join(), compressed);
    // The browser's cache may be older than the site.
    if (cache !== 'reload') return this.#load(path, 'reload');
    // Some hosts answer with a page for whatever they lack.
    const isPage = response.headers.get('content-type')?.startsWith('text/html');
    throw new Unreadable(response.ok && !isPage ? 'damaged' : 'missing');
  }

  async #openPacked(folder: string, name: string, cache: RequestCache): Promise<PlainFile> {
    const first = await this.#load(folder + PACK_FILE, cache);
    const lineEnd = first.indexOf(NEWLINE);
    const { files, parts } = parseJson<PackContents>(first.subarray(0, lineEnd));
    if (!Object.hasOwn(files, name)) throw new Unreadable('missing');
    const [offset, fileEnd] = files[name]!;

    const readPart = async (number: number, start: number, end: number): Promise<Bytes> => {
      const part =
        number === 0 ? first.subarray(lineEnd + 1) : await this.#load(folder + parts[number - 1], 'default');
      return part.subarray(Math.max(0, start - number * PART_BYTES), end - number * PART_BYTES);
    };
    async function read(start: number, end: number): Promise<Bytes> {
      const pieces: Promise<Bytes>[] = [];
      for (
        let number = Math.floor((offset + start) / PART_BYTES);
        number * PART_BYTES < offset + end;
        number++
      )
        pieces.push(readPart(number, offset + start, offset + end));
      return concatBytes(...(await Promise.all(pieces)));
    }
    const size = fileEnd - offset;
    if (!isQuoted(name)) return { size, read };
    return inMemory(new TextEncoder().encode(parseJson<string>(await read(0, size))));
  }

  async open(path: string, cache: RequestCache): Promise<PlainFile> {
    const [, folder, name] = /^(sessions\/[^/]+\/)(.+)/.exec(path) ?? [];
    return folder && name ? this.#openPacked(folder, name, cache) : inMemory(await this.#load(path, cache));
  }
}
