// The answers that a static host would give.
import { lookup } from 'mrmime';
import { doorPage } from '../door-page.ts';
import { PUBLIC_FILES } from '../layout.ts';
import { isNamedByContent, type PlainFile } from './files.ts';

function headersFor(path: string): Headers {
  const type = lookup(path) ?? 'application/octet-stream';
  const headers = new Headers({
    'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
    'x-content-type-options': 'nosniff',
  });
  // An image that is opened on its own must not run a script where the key is.
  if (type.startsWith('image/')) headers.set('content-security-policy', "script-src 'none'");
  if (isNamedByContent(path)) headers.set('cache-control', 'max-age=31536000, immutable');
  return headers;
}

export async function wholeResponse(path: string, file: PlainFile, status: number = 200): Promise<Response> {
  return new Response(await file.read(0, file.size), { status, headers: headersFor(path) });
}

export async function fileResponse(path: string, file: PlainFile, request: Request): Promise<Response> {
  const [, from, to] = /^bytes=(\d+)-(\d+)$/.exec(request.headers.get('range') ?? '') ?? [];
  const [start, end] = [Number(from), Math.min(Number(to) + 1, file.size)];
  if (!(start < end)) return wholeResponse(path, file);
  const headers = headersFor(path);
  headers.set('content-range', `bytes ${start}-${end - 1}/${file.size}`);
  return new Response(await file.read(start, end), { status: 206, headers });
}

export const doorResponse = (root: string, isDamaged: boolean): Response =>
  new Response(
    doorPage(`<script src="${root}${PUBLIC_FILES.door}"${isDamaged ? ' data-damaged' : ''}></script>`),
    {
      headers: headersFor('index.html'),
    },
  );
