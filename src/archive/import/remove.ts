// Takes sessions and turns out of the store for good. Only while holding the store's lock.
// The marks come first: after a kill they keep it all hidden, and the next build finishes the job.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Turn } from '../../model/turn.ts';
import { namesIn } from '../../system/files.ts';
import { groupFamilies } from '../catalog/catalog.ts';
import { findCopiedTurns } from '../catalog/copied-turns.ts';
import type { StoredRecord } from '../catalog/record.ts';
import type { Records } from '../catalog/records.ts';
import { listLabelFiles } from '../store/labels.ts';
import { idOfFile, listPeoplesFiles, markRemoved, removedIds } from '../store/layout.ts';
import {
  markTurns,
  outlineOf,
  removalsOf,
  type SessionOutline,
  subagentsOf,
  withoutTurns,
} from '../store/marks.ts';
import { deleteUnused, listImages } from '../store/media.ts';
import { deleteSession, reopenSession } from '../store/session-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { damagedFolder } from './mend.ts';
import { save, toSessionFile } from './save.ts';

export interface Removal {
  deleted: StoredRecord[];
  /** The sessions that lost the turns in their `removedTurns`, and keep the rest. */
  shortened: StoredRecord[];
}

/** Marks the sessions, and their turns so that no resume brings them back. What they copied from others stays. */
export function markSessions({ storeDir }: Workspace, records: Records, sessions: SessionOutline[]): void {
  if (sessions.length === 0) return;
  const removals = removalsOf(storeDir);
  const ids = new Set(sessions.map(({ id }) => id));
  const copied = findCopiedTurns([
    ...records.all().filter(({ id }) => !ids.has(id)),
    ...new Map(sessions.map((each) => [each.id, each])).values(),
  ]);
  for (const { id, turns } of sessions) {
    const copies = new Set<string | undefined>(copied.get(id)?.uids);
    const marked = new Set(removals.turnsOf(id).map(({ number, uid }) => uid ?? number));
    const own = turns.filter(
      ({ number, uid, inherited }) => !inherited && !copies.has(uid) && !marked.has(uid ?? number),
    );
    if (!removals.sessions.has(id)) markRemoved(storeDir, id);
    markTurns(storeDir, id, own, true);
  }
}

function deleteStored(workspace: Workspace, records: Records, file: string): void {
  rmSync(join(workspace.storeDir, 'journals', idOfFile(file)), { recursive: true, force: true });
  rmSync(damagedFolder(workspace, idOfFile(file)), { recursive: true, force: true });
  deleteSession(workspace.storeDir, file);
  records.delete(file);
}

function shorten(
  workspace: Workspace,
  records: Records,
  { id, file, removedTurns = [] }: StoredRecord,
): void {
  const { session, edited } = reopenSession(workspace.storeDir, file);
  const gone = session.turns.filter(({ number }) => removedTurns.includes(number));
  for (const subagent of subagentsOf(gone)) markRemoved(workspace.storeDir, subagent);
  // Model summaries retell the turns, and are written again from what is left.
  rmSync(join(workspace.storeDir, 'journals', id), { recursive: true, force: true });
  const copy = {
    session: withoutTurns(session, removedTurns),
    edited: edited.filter((number) => !removedTurns.includes(number)),
  };
  save(workspace, records, toSessionFile(workspace, file, copy));
}

/** The marked sessions and all below them, which a teammate may have added since. */
function markedRecords(storeDir: string, records: Records): StoredRecord[] {
  const ids = new Set<string | undefined>(removedIds(storeDir));
  const all = records.all();
  for (const { id, parent } of groupFamilies(all).flat()) if (ids.has(parent)) ids.add(id);
  return all.filter(({ id }) => ids.has(id));
}

/** What has no record: damaged files, and the parts, summaries, labels and images that a merge brought without their session. */
function deleteRemains(workspace: Workspace, records: Records, { deleted, shortened }: Removal): void {
  const { storeDir } = workspace;
  const ids = removedIds(storeDir);
  const paths = [
    ...listPeoplesFiles(storeDir),
    ...namesIn(join(storeDir, 'journals')).map((id) => `journals/${id}`),
  ];
  for (const path of paths.filter((each) => ids.has(idOfFile(each)))) deleteStored(workspace, records, path);
  const gone = new Set([...ids, ...deleted.map(({ id }) => id)]);
  for (const file of listLabelFiles(storeDir)) if (gone.has(idOfFile(file))) rmSync(join(storeDir, file));
  // Nobody can tell which images a damaged file needs.
  const isKnown = records.damaged().length === 0;
  deleteUnused(
    storeDir,
    isKnown ? listImages(storeDir) : [...deleted, ...shortened].flatMap(({ media }) => media),
    records.all(),
  );
}

/** Deletes all that is marked as removed, which a merge with a teammate's store may have brought back. */
export function deleteRemoved(workspace: Workspace, records: Records): Removal {
  const { storeDir } = workspace;
  const removal: Removal = { deleted: [], shortened: [] };
  if (removalsOf(storeDir).isEmpty) return removal;
  // Each round may mark more: the turns of a session, or the subagents of a turn.
  for (;;) {
    const marked = markedRecords(storeDir, records);
    markSessions(workspace, records, marked);
    for (const record of marked) deleteStored(workspace, records, record.file);
    removal.deleted.push(...marked);
    const holders = records.all().filter(({ removedTurns }) => removedTurns);
    if (holders.length === 0) break;
    for (const record of holders) {
      const isEmptied = record.removedTurns?.length === record.turns.length;
      if (isEmptied) deleteStored(workspace, records, record.file);
      else shorten(workspace, records, record);
      removal[isEmptied ? 'deleted' : 'shortened'].push(record);
    }
  }
  deleteRemains(workspace, records, removal);
  return removal;
}

/** Takes the sessions out with their subagents and images, and their turns out of every resume or fork. */
export function takeOut(workspace: Workspace, records: Records, ids: string[]): Removal {
  for (const id of ids) markRemoved(workspace.storeDir, id);
  return deleteRemoved(workspace, records);
}

/** `turns` are as the archive shows them, where their calls name the subagents that go with them. */
export function takeOutTurns(workspace: Workspace, records: Records, id: string, turns: Turn[]): Removal {
  markTurns(workspace.storeDir, id, turns.map(outlineOf));
  return takeOut(workspace, records, subagentsOf(turns));
}
