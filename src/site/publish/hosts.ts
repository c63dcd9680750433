// The hosts that `init` can set up, and what each refuses.
import { readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Host } from '../../model/hosts.ts';

interface Limits {
  name: string;
  bytes?: number;
  files?: number;
  fileBytes?: number;
}

const LIMITS: Record<Host, Limits> = {
  'github-pages': { name: 'GitHub Pages', bytes: 1e9 },
  cloudflare: { name: "Cloudflare Pages' free plan", files: 20_000, fileBytes: 25 * 2 ** 20 },
  gitlab: { name: 'GitLab.com Pages', bytes: 1e9, files: 200_000 },
};

/** In an encrypted site: a door, a pack, and a share of the search index. */
const FILES_PER_SESSION = 4;

/** Whether each session can have a door. Each of these hosts shows 404.html, which is one too, where there is none. */
export const holdsDoors = (host: Host | undefined, sessions: number): boolean =>
  sessions * FILES_PER_SESSION <= ((host && LIMITS[host].files) ?? Infinity);

const count = (number: number): string => number.toLocaleString('en');
const megabytes = (bytes: number): string => `${count(Math.round(bytes / 1e5) / 10)} MB`;

/** A sentence for each of the host's limits that the site is past. */
export function limitsPassed(host: Host, outDir: string): string[] {
  const { name, bytes = Infinity, files = Infinity, fileBytes = Infinity } = LIMITS[host];
  const found = readdirSync(outDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({ file, size: statSync(file).size }));
  const total = found.reduce((sum, { size }) => sum + size, 0);
  const past = (what: string, limit: string): string => `${what}, past the limit of ${name}: ${limit}.`;
  return [
    ...(total > bytes ? [past(`The site takes ${megabytes(total)}`, megabytes(bytes))] : []),
    ...(found.length > files ? [past(`The site has ${count(found.length)} files`, count(files))] : []),
    ...found
      .filter(({ size }) => size > fileBytes)
      .map(({ file, size }) =>
        past(`${relative(outDir, file)} takes ${megabytes(size)}`, `${fileBytes / 2 ** 20} MiB a file`),
      ),
  ];
}
