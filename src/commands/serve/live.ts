// `serve --watch` adds a script to each page as it is served, so the site on disk stays fit to publish.
import { existsSync, statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { readText } from '../../system/files.ts';
import { program } from '../../system/program.ts';

const POLL = '?live';

/** Answers a request for a page, or for its version; false for anything else. */
export function answerLive(
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  base: string,
): boolean {
  const page = path.endsWith('.html') ? path : join(path, 'index.html');
  const version = existsSync(page) && statSync(page).mtimeMs;
  if (!version) return false;

  const script = `<script type="module" src="${base}${program().assets['live.js']}" data-live="${version}" data-poll="${POLL}"></script>`;
  response
    .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' })
    .end(
      request.url?.endsWith(POLL)
        ? String(version)
        : readText(page).replace('</head>', () => `${script}</head>`),
    );
  return true;
}
