// Compresses and encrypts files on their way into the site.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { constants, zstdCompressSync } from 'node:zlib';
import { hashOf, makeFolder } from '../../system/files.ts';
import type { OutputFile } from '../../ui/frame/site-context.ts';
import { type Bytes, Cipher } from './cipher.ts';
import { storedPath } from './layout.ts';
import { isQuoted, PACK_FILE, type PackContents, PART_BYTES } from './pack.ts';

/** Above this, a percent of size costs about as much time as all the rest of encrypting. */
const LEVEL = 5;

/** Plain data, so that it can be sent to a thread. */
export interface Sealing {
  key: Bytes;
  stagingDir: string;
}

const bytesOf = (content: string | Uint8Array): Buffer =>
  typeof content === 'string'
    ? Buffer.from(content)
    : Buffer.from(content.buffer, content.byteOffset, content.length);

/** As Latin-1, each byte is a character, and UTF-8 passes through without being decoded. */
const quote = (text: Buffer): Buffer => Buffer.from(JSON.stringify(text.toString('latin1')), 'latin1');

export class Sealer {
  readonly #cipher: Cipher;
  readonly #stagingDir: string;

  constructor({ key, stagingDir }: Sealing) {
    this.#cipher = new Cipher(key);
    this.#stagingDir = stagingDir;
  }

  async stageFile(path: string, content: Uint8Array): Promise<void> {
    const compressed = zstdCompressSync(content, {
      pledgedSrcSize: content.length,
      params: { [constants.ZSTD_c_compressionLevel]: LEVEL },
    });
    const target = join(this.#stagingDir, storedPath(this.#cipher, path));
    makeFolder(dirname(target));
    writeFileSync(target, await this.#cipher.seal(path, compressed));
  }

  /** `folder` ends in a slash, and the files' paths start there. */
  async stagePack(folder: string, files: OutputFile[]): Promise<void> {
    const contents: PackContents = { files: {}, parts: [] };
    let size = 0;
    // The page, then the data that it draws from, then the rest.
    const pieces = files
      .toSorted((a, b) => (a.path < b.path ? -1 : 1))
      .map(({ path, content }) => {
        const piece = isQuoted(path) ? quote(bytesOf(content)) : bytesOf(content);
        contents.files[path] = [size, (size += piece.length)];
        return piece;
      });
    const whole = Buffer.concat(pieces);
    for (let start = PART_BYTES; start < size; start += PART_BYTES) {
      const part = whole.subarray(start, start + PART_BYTES);
      const name = `${hashOf(part)}.pack`;
      contents.parts.push(name);
      await this.stageFile(folder + name, part);
    }
    const line = Buffer.from(`${JSON.stringify(contents)}\n`);
    await this.stageFile(folder + PACK_FILE, Buffer.concat([line, whole.subarray(0, PART_BYTES)]));
  }
}
