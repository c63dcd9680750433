// A session's data in the browser, from the `session.json` beside its page. Each is fetched once.
import type { ExportDocument } from '../../../analysis/export/schema.ts';
import { sessionUrl } from '../../../model/anchor.ts';
import type { Journal } from '../../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../../model/session.ts';
import { siteUrl } from '../../frame/client/page.ts';

export interface SessionData {
  session: ArchivedSession;
  journal?: Journal;
  /** Of the Sessionbook that built the site. */
  version: string;
}

const requests = new Map<string, Promise<SessionData>>();

async function request(id: string): Promise<SessionData> {
  const response = await fetch(siteUrl(`${sessionUrl(id)}session.json`), { cache: 'no-cache' });
  if (!response.ok) throw new Error(`Could not load session ${id} (status ${response.status}).`);
  // `json()` decodes chunk by chunk, which is far slower for a long session.
  const text = new TextDecoder().decode(await response.arrayBuffer());
  const { session, scope, turns } = JSON.parse(text) as ExportDocument;
  const { journal, models: _models, ...header } = session;
  const version = scope.exporter.slice(scope.exporter.indexOf(' ') + 1);
  return { session: { ...header, turns } as ArchivedSession, journal, version };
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
