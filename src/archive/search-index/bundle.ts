// All that search needs of one family or note, kept in one file of the cache.
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { gzipSync } from 'node:zlib';
import type { Family } from '../catalog/catalog.ts';
import { loadFamily, loadJournal } from '../catalog/load.ts';
import { writeAtomically } from '../../system/files.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { Journal } from '../../model/journal.ts';
import type { ArchivedSession } from '../../model/session.ts';
import { lastActivity, modelsOf } from '../../model/stats.ts';
import { subtrees } from '../../model/walk.ts';
import type { Facets, Page, Passage, Subject } from '../../analysis/search/format.ts';
import { keysOf, type PackedKeys } from '../../analysis/search/keys.ts';
import { cleanText, passagesOf } from '../../analysis/search/passages.ts';
import { recordsOf } from '../../analysis/search/records.ts';
import { program } from '../../system/program.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withoutLeaks } from '../leak-gate.ts';

export interface BundledRecord {
  name: string;
  /** The gzipped `TextRecord`. */
  text: Uint8Array;
  keys: PackedKeys;
  runs: Uint8Array;
}

export interface BundleFacts {
  facets: Facets;
  startedAt?: number;
  endedAt?: number;
  keyCount: number;
  texts: string[];
}

export interface Bundle {
  facts: BundleFacts;
  records: BundledRecord[];
}

export interface NoteText extends Page {
  text: string;
}

export const searchDir = ({ cacheDir }: Workspace): string => join(cacheDir, 'search');

/** Safe on file systems that ignore case, and short, because the catalog lists one for each record. */
export const nameOf = (content: string | Uint8Array): string => hash('sha256', content).slice(0, 12);

export const bundleName = (contentKey: string): string => `${nameOf(program().id + contentKey)}.bundle`;

export const readBundle = (workspace: Workspace, name: string): Bundle =>
  deserialize(readFileSync(join(searchDir(workspace), name))) as Bundle;

function writeBundle(
  workspace: Workspace,
  name: string,
  facts: Omit<BundleFacts, 'keyCount' | 'texts'>,
  ...content: [subject: Subject, pages: Page[], passages: Iterable<Passage>]
): void {
  const records: BundledRecord[] = [];
  let keyCount = 0;
  for (const unchecked of recordsOf(...content)) {
    // Everything else in the index is made from this text.
    const { data: record, json } = withoutLeaks(workspace, unchecked);
    const { keys, count, runs } = keysOf(record.passages);
    records.push({
      name: nameOf(json),
      text: gzipSync(json, { level: 2 }),
      keys,
      runs,
    });
    keyCount += count;
  }
  const bundle: Bundle = {
    facts: { ...facts, keyCount, texts: records.map((record) => record.name) },
    records,
  };
  writeAtomically(join(searchDir(workspace), name), serialize(bundle));
}

export interface Journalled {
  session: ArchivedSession;
  journal: Journal;
}

/** `members` start with the head of the family. */
export function bundleSessions(workspace: Workspace, contentKey: string, members: Journalled[]): void {
  if (existsSync(join(searchDir(workspace), bundleName(contentKey)))) return;
  const sessions = members.map(({ session }) => session);
  const pages = sessions.map(({ id, title }) => ({ id, title: cleanText(title), url: sessionUrl(id) }));
  const head = sessions[0] as ArchivedSession;
  const { sourceId, project, person, agent, agentName, startedAt } = head;
  const models = new Set(sessions.flatMap(({ turns }) => modelsOf(turns)));
  const facets = {
    project: [project],
    by: person ? [person] : [],
    agent: [agent, agentName],
    model: [...models].sort(),
  };
  writeBundle(
    workspace,
    bundleName(contentKey),
    { facets: withoutLeaks(workspace, facets).data, startedAt, endedAt: lastActivity(head) },
    { type: 'session', ...(pages[0] as Page), sourceId, project, person, agentName, startedAt },
    pages,
    members.values().flatMap(({ session, journal }, page) => passagesOf(session, journal, page)),
  );
}

/** For a family that no build has had in memory. */
export function bundleFamily(workspace: Workspace, { family, key }: { family: Family; key: string }): void {
  const trees = subtrees(loadFamily(workspace, family));
  bundleSessions(
    workspace,
    key,
    trees.map((tree) => ({ session: tree.session, journal: loadJournal(workspace, tree) })),
  );
}

export function bundleNote(workspace: Workspace, contentKey: string, { text, ...page }: NoteText): void {
  const facets = { project: [], by: [], agent: [], model: [] };
  writeBundle(
    workspace,
    bundleName(contentKey),
    { facets },
    { type: 'note', ...page },
    [page],
    [
      { page: 0, kind: 'title', text: cleanText(page.title) },
      { page: 0, kind: 'note', text: cleanText(text) },
    ],
  );
}
