// Makes the bundle of a family or note.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import type { Family } from '../catalog/catalog.ts';
import { loadFamily, loadJournal } from '../catalog/load.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { Journal } from '../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import { lastActivity, modelsOf } from '../../model/stats.ts';
import { subtrees } from '../../model/walk.ts';
import { refFacets, refsOf } from '../../analysis/digest/refs.ts';
import type { Page, Passage, ResultSubject } from '../../analysis/search/format.ts';
import { cleanText, passagesOf } from '../../analysis/search/passages.ts';
import { recordsOf } from '../../analysis/search/records.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withoutLeaks } from '../leak-gate.ts';
import {
  type BundledText,
  type BundleFacts,
  bundleName,
  nameOf,
  searchDir,
  writeBundle,
} from './bundle-file.ts';
import { keysOf, type RecordKeys } from './keys.ts';

export interface NoteText extends Page {
  text: string;
  author?: string;
  /** Such as `2026-03-14`. */
  date?: string;
}

function bundle(
  workspace: Workspace,
  contentKey: string,
  facts: Omit<BundleFacts, 'texts'>,
  ...content: [subject: ResultSubject, pages: Page[], passages: Iterable<Passage>]
): void {
  const records: RecordKeys[] = [];
  const texts: BundledText[] = [];
  const zipped: Uint8Array[] = [];
  let start = 0;
  for (const unchecked of recordsOf(...content)) {
    // All that the index publishes is made from the records and the facets.
    const { data: record, json } = withoutLeaks(workspace, unchecked);
    const text = zstdCompressSync(json, { pledgedSrcSize: json.length });
    zipped.push(text);
    texts.push([nameOf(text), start, text.length]);
    start += text.length;
    records.push(keysOf(record.passages));
  }
  const facets = withoutLeaks(workspace, facts.facets).data;
  writeBundle(workspace, bundleName(contentKey), { facts: { ...facts, facets, texts }, records }, zipped);
}

export interface Journalled {
  tree: SessionTree;
  journal: Journal;
}

/** `members` start with the head of the family. */
export function bundleSessions(workspace: Workspace, contentKey: string, members: Journalled[]): void {
  if (existsSync(join(searchDir(workspace), bundleName(contentKey)))) return;
  const sessions = members.map(({ tree }) => tree.session);
  const pages = sessions.map(({ id, title }) => ({ id, title: cleanText(title), url: sessionUrl(id) }));
  const head = sessions[0] as ArchivedSession;
  const { sourceId, project, person, agent, agentName, startedAt } = head;
  const models = new Set(sessions.flatMap(({ turns }) => modelsOf(turns)));
  const facets = {
    project: [project],
    by: person ? [person] : [],
    agent: [agent, agentName],
    model: [...models].sort(),
    ...refFacets(refsOf(members[0]!.tree, members[0]!.journal)),
  };
  bundle(
    workspace,
    contentKey,
    { facets, startedAt, endedAt: lastActivity(head) },
    { type: 'session', ...(pages[0] as Page), sourceId, project, person, agentName, startedAt },
    pages,
    members.values().flatMap(({ tree, journal }, page) => passagesOf(tree.session, journal, page)),
  );
}

/** For a family that no build has had in memory. */
export function bundleFamily(workspace: Workspace, { family, key }: { family: Family; key: string }): void {
  const trees = subtrees(loadFamily(workspace, family));
  bundleSessions(
    workspace,
    key,
    trees.map((tree) => ({ tree, journal: loadJournal(workspace, tree) })),
  );
}

export function bundleNote(
  workspace: Workspace,
  contentKey: string,
  { text, author, date, ...page }: NoteText,
): void {
  const time = date === undefined ? undefined : Date.parse(date);
  const texts = [
    ['title', page.title],
    ['about', author],
    ['note', text],
  ] as const;
  bundle(
    workspace,
    contentKey,
    {
      facets: { by: author ? [author] : [] },
      startedAt: time,
      endedAt: time,
    },
    { type: 'note', ...page, person: author, startedAt: time },
    [page],
    texts.flatMap(([kind, raw]) => (raw ? { page: 0, kind, text: cleanText(raw) } : [])),
  );
}
