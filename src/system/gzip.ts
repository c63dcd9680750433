import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/** On another core, while this thread goes on. The chunk holds most files whole, so they need only one trip there. */
export const gzipBeside = (content: string | Uint8Array): Promise<Buffer> =>
  promisify(gzip)(content, { level: 2, chunkSize: 65_536 });
