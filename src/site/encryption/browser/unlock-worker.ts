// The service worker of an encrypted site. It answers each request as the plain site's host would have, so pages
// need not know of the encryption. Plain text is only ever in memory.
import { DATA_FOLDER, fits, LOCK_FILE, PUBLIC_FILES } from '../layout.ts';
import { addressFor, fileAt, mayBeForeign } from './addresses.ts';
import { cipherOf, fetchLock, remember } from './device.ts';
import { SiteFiles, Unreadable } from './files.ts';
import { receive, send } from './messages.ts';
import { doorResponse, fileResponse, wholeResponse } from './responses.ts';
import { currentKey, setKey } from './worker-key.ts';
import { type FetchEvent, root, scope } from './worker-scope.ts';

const UNENCRYPTED = [LOCK_FILE, DATA_FOLDER, ...Object.values(PUBLIC_FILES)];
const STATUS = { locked: 403, damaged: 502, missing: 404 };

const isPage = ({ mode }: Request): boolean => mode === 'navigate';

const filesOf = (key: string): SiteFiles =>
  new SiteFiles(cipherOf(key), (path, cache) => fetch(root + path, { cache }));

async function decrypt(request: Request, path: string, key: string): Promise<Response> {
  const url = new URL(request.url);
  const address = isPage(request) && addressFor(path, url);
  if (address) return Response.redirect(address);
  const file = fileAt(path, url);
  // A stale page could name scripts that are gone.
  const cache = isPage(request) || request.cache !== 'default' ? 'no-cache' : 'default';
  return fileResponse(file, await filesOf(key).open(file, cache), request);
}

async function refuse({ request, clientId }: FetchEvent, reason: keyof typeof STATUS): Promise<Response> {
  const key = await currentKey();
  if (!isPage(request)) {
    const tab = await scope.clients.get(clientId);
    if (tab && reason !== 'missing') void send(tab, { type: reason });
    return new Response(null, { status: STATUS[reason] });
  }
  if (reason !== 'missing' || !key) return doorResponse(root, reason === 'damaged');
  return wholeResponse('404.html', await filesOf(key).open('404.html', 'no-cache'), STATUS.missing);
}

async function answer(event: FetchEvent, path: string): Promise<Response> {
  const { request } = event;
  const key = await currentKey(isPage(request));
  let fault: Unreadable['message'] | undefined;
  try {
    if (key) return await decrypt(request, path, key);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    fault = error.message;
  }
  const lock = await fetchLock(root);
  if (!lock) {
    await Promise.all([scope.registration.unregister(), remember(root, undefined)]);
    return fetch(request);
  }
  if (mayBeForeign(path) && fault !== 'damaged') {
    const response = await fetch(request);
    if (response.status !== STATUS.missing) return response;
  }
  return refuse(event, key && fault && fits(cipherOf(key), lock) ? fault : 'locked');
}

scope.addEventListener('install', () => void scope.skipWaiting());

scope.addEventListener('fetch', (anyEvent) => {
  const event = anyEvent as FetchEvent;
  const { request } = event;
  const path = request.url.slice(root.length).replace(/[?#].*/, '');
  if (request.method !== 'GET' || !request.url.startsWith(root) || UNENCRYPTED.includes(path.split('/')[0]!))
    return;
  // Left to the browser, a host's failure or request to log in looks as it does on any site.
  event.respondWith(answer(event, path).catch(() => (isPage(request) ? fetch(request) : Response.error())));
});

receive(scope, async (message) => {
  if (message.type !== 'key') return currentKey();
  setKey(message.key);
  return message.key;
});
