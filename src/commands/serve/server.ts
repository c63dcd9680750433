import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { UserError } from '../../model/errors.ts';
import { isInside } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import { answerLive } from './live.ts';

const LOOPBACK = '127.0.0.1';
const DEFAULT_PORT = 4321;

export interface ServerOptions {
  outDir: string;
  base: string;
  port?: number;
  /** Makes open pages follow new builds. */
  live?: boolean;
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${message}\n`);
}

function notFound(response: ServerResponse, outDir: string): void {
  readFile(join(outDir, '404.html')).then(
    (page) => response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(page),
    () => refuse(response, 404, 'Not found'),
  );
}

/** The file or folder that a request names, unless it is hidden or a link leads out of the site. */
function resolvePath(outDir: string, path: string): string | undefined {
  try {
    const decoded = decodeURIComponent(path);
    const file = realPath(join(outDir, decoded));
    return /(^|[\\/])\./.test(decoded) || !isInside(file, realPath(outDir)) ? undefined : file;
  } catch {
    return undefined;
  }
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (port !== undefined) throw new UserError(`Port ${port} is in use. Choose another with --port.`);
    await listen(server, 0);
  }
}

/** Serves a site on loopback, as a static host would. */
export async function startServer({
  outDir,
  base,
  port,
  live,
}: ServerOptions): Promise<{ url: string; server: Server }> {
  const serveFile = sirv(outDir, { dev: true, etag: true, extensions: ['html'] });
  const server = createServer((request, response) => {
    // Otherwise a web page could read the archive by pointing its own name at loopback.
    if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(request.headers.host ?? '')) {
      return refuse(response, 403, 'This server answers only to localhost.');
    }
    const { pathname = '/', search = '' } = URL.parse(`http://localhost${request.url}`) ?? {};
    if (!pathname.startsWith(base)) {
      return base.startsWith(pathname)
        ? response.writeHead(302, { location: base }).end()
        : notFound(response, outDir);
    }
    const path = pathname.slice(base.length);
    const file = resolvePath(outDir, path);
    if (!file || path.startsWith('/')) return notFound(response, outDir);
    // Pages link relatively, so a folder's address must end in a slash.
    if (!pathname.endsWith('/') && existsSync(join(file, 'index.html'))) {
      return response.writeHead(302, { location: `${pathname}/${search}` }).end();
    }
    if (live && answerLive(request, response, file, base)) return;
    request.url = `/${path}`;
    serveFile(request, response, () => notFound(response, outDir));
  });
  await listen(server, port);
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${base}`, server };
}
