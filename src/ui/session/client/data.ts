// A session's files in the browser. Its data is fetched once.
import type { ExportDocument } from '../../../analysis/export/schema.ts';
import { sessionUrl } from '../../../model/anchor.ts';
import type { Journal } from '../../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../../model/session.ts';
import { pageUrl } from '../../frame/client/index-links.ts';
import { siteUrl } from '../../frame/client/page.ts';

export interface SessionData {
  session: ArchivedSession;
  journal?: Journal;
  /** Of the Sessionbook that built the site. */
  version: string;
  /** In bytes. */
  size: number;
}

const requests = new Map<string, Promise<SessionData>>();

/** The host has no such file. */
export class NotFound extends Error {}

/** Asks the host even where it allows caching, as a cached file could be older than the page. */
export async function fetchFresh(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (response.ok) return response;
  throw new (response.status === 404 ? NotFound : Error)(
    `Could not load ${url} (status ${response.status}).`,
  );
}

export const fetchPage = async (url: string): Promise<Document> =>
  new DOMParser().parseFromString(await (await fetchFresh(pageUrl(url))).text(), 'text/html');

/** Of the session whose page this is. */
export const ownId = (): string => document.querySelector<HTMLElement>('.transcript')!.dataset.session!;

export const dataUrl = (id: string): string => siteUrl(`${sessionUrl(id)}session.json`);

export const isRequested = (id: string): boolean => requests.has(id);

async function request(id: string): Promise<SessionData> {
  // `json()` decodes chunk by chunk, which is far slower for a long session.
  const bytes = await (await fetchFresh(dataUrl(id))).arrayBuffer();
  const text = new TextDecoder().decode(bytes);
  const { session, scope, turns } = JSON.parse(text) as ExportDocument;
  const { journal, models: _models, ...header } = session;
  const version = scope.exporter.slice(scope.exporter.indexOf(' ') + 1);
  return { session: { ...header, turns } as ArchivedSession, journal, version, size: bytes.byteLength };
}

/** The result is shared, so callers must not change it. A failed request is made again on the next call. */
export function fetchSessionData(id: string): Promise<SessionData> {
  let pending = requests.get(id);
  if (!pending) {
    requests.set(id, (pending = request(id)));
    pending.catch(() => requests.delete(id));
  }
  return pending;
}

export const fetchSession = async (id: string): Promise<ArchivedSession> =>
  (await fetchSessionData(id)).session;

/** The session with its subagents, to any depth. */
export async function fetchTree(id: string): Promise<SessionTree> {
  const session = await fetchSession(id);
  return { session, children: await Promise.all((session.children ?? []).map(fetchTree)) };
}

/** For when the sessions have changed under an open page. */
export const forgetSessions = (): void => requests.clear();
