// Places every stored session in the archive: its family, its project and what it copied from others.
import { keyOf } from '../../system/files.ts';
import type { Label } from '../store/labels.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { findCopiedTurns } from './copied-turns.ts';
import { exclusionTest, projectsOf } from './exclusion.ts';
import { repeatersAmong } from './listed-sessions.ts';
import type { StoredRecord } from './record.ts';

/** An open turn that has been quiet for longer was interrupted. */
const RUNNING_WINDOW_MS = 15 * 60_000;

/** Deeper subagents become siblings at this depth, so that whatever walks a family may recurse. */
const MAX_DEPTH = 50;

export interface Member extends Pick<
  StoredRecord,
  'id' | 'sourceId' | 'title' | 'person' | 'startedAt' | 'endedAt' | 'parent' | 'media'
> {
  /** More than one when several people imported the session. */
  copies: Pick<StoredRecord, 'file' | 'hash' | 'unmasked' | 'removedTurns'>[];
  label?: Label;
  project: string;
  /** Where the paths of its files start. */
  root?: string;
  /** Set only if that session is in the archive. */
  forkedFrom?: string;
  copiedTurns: string[];
  running: boolean;
}

/** A session and its subagents: what is loaded, rendered and indexed together. Plain data. */
export interface Family {
  id: string;
  /** The session first, and every parent before its children. */
  members: [Member, ...Member[]];
  /** Changes whenever the loaded family would, given the same program and settings. */
  key: string;
}

const byStart = (a: StoredRecord, b: StoredRecord): number =>
  (a.startedAt ?? 0) - (b.startedAt ?? 0) || (a.id < b.id ? -1 : 1);

/** Takes the copy that ends latest. If that names no person, another copy's is used. */
function joinCopies(copies: StoredRecord[]): StoredRecord {
  const latest = copies.reduce((best, copy) => ((copy.endedAt ?? 0) > (best.endedAt ?? 0) ? copy : best));
  if (copies.length === 1) return latest;
  return {
    ...latest,
    person: latest.person ?? copies.find((copy) => copy.person)?.person,
    private: copies.find((copy) => copy.private)?.private,
    children: copies.flatMap((copy) => copy.children),
    media: [...new Set(copies.flatMap((copy) => copy.media))],
  };
}

/** Some logs name only the top session as their parent, or none; the session that called them knows better. */
function parentsOf(sessions: StoredRecord[]): Map<string, string> {
  const parents = new Map(sessions.flatMap(({ id, parent }) => (parent ? [[id, parent]] : [])));
  const declared = new Map(parents);
  for (const { id, children, parent } of sessions.toReversed()) {
    for (const child of children) {
      if (child !== id && (!declared.has(child) || declared.get(child) === parent)) parents.set(child, id);
    }
  }
  return parents;
}

/** Every session in exactly one list, its parent before it, even where parents form a loop. */
export function groupFamilies(records: StoredRecord[]): StoredRecord[][] {
  const joined = [...Map.groupBy(records, ({ id }) => id).values()].map(joinCopies).sort(byStart);
  const parents = parentsOf(joined);
  const sessions = joined.map((session) => ({ ...session, parent: parents.get(session.id) }));
  const ids = new Set(sessions.map(({ id }) => id));
  const childrenOf = Map.groupBy(sessions, ({ parent }) => parent);
  const placed = new Set<string>();
  function familyOf(root: StoredRecord): StoredRecord[] {
    const family: StoredRecord[] = [];
    const pending = [{ session: root, depth: 0 }];
    for (let next; (next = pending.pop());) {
      const { session, depth } = next;
      if (placed.has(session.id)) continue;
      placed.add(session.id);
      family.push(session);
      for (const child of childrenOf.get(session.id)?.toReversed() ?? []) {
        if (depth < MAX_DEPTH) pending.push({ session: child, depth: depth + 1 });
        else pending.push({ session: { ...child, parent: session.parent }, depth });
      }
    }
    return family;
  }
  const roots = sessions.filter(({ parent }) => !parent || !ids.has(parent));
  return [...roots, ...sessions].map(familyOf).filter((family) => family.length > 0);
}

/** The families that are neither removed nor excluded, oldest first. */
export function buildCatalog(
  workspace: Workspace,
  records: StoredRecord[],
  now: number,
  labels?: Map<string, Label>,
): Family[] {
  const projectOf = projectsOf(workspace, records);
  const exclusionOf = exclusionTest(workspace, projectOf);
  const hidden = new Set<string | undefined>();
  const stored = groupFamilies(records);
  const repeaters = repeatersAmong(workspace, stored.flat());
  const families = stored.map((family) =>
    family.filter((session) => {
      const isHidden =
        (session.parent && hidden.has(session.parent)) || repeaters.has(session.id) || exclusionOf(session);
      if (isHidden) hidden.add(session.id);
      return !isHidden;
    }),
  );
  const copiesOf = Map.groupBy(records, ({ id }) => id);
  const copied = findCopiedTurns(families.flat());
  const showsImages = !workspace.settings.redact.omit.includes('images');

  function toMember(session: StoredRecord, root: StoredRecord): Member {
    const { id, sourceId, title, startedAt, endedAt, parent } = session;
    const [project, own] = [projectOf(root), projectOf(session)];
    const label = labels?.get(id);
    const forkedFrom = session.forkedFrom ?? copied.get(id)?.from;
    return {
      id,
      sourceId,
      title: label?.title ?? title,
      label,
      startedAt,
      endedAt,
      parent,
      person: root.person ?? session.person,
      media: showsImages ? session.media : [],
      copies: (copiesOf.get(id) ?? []).map(({ file, hash, unmasked, removedTurns }) => ({
        file,
        hash,
        unmasked,
        removedTurns,
      })),
      project: project.name,
      // A subagent may have a worktree of its own.
      root: (own.name === project.name ? own : project).root,
      forkedFrom: forkedFrom && copiesOf.has(forkedFrom) && !hidden.has(forkedFrom) ? forkedFrom : undefined,
      copiedTurns: copied.get(id)?.uids ?? [],
      running: session.open && Math.abs(now - (endedAt ?? 0)) < RUNNING_WINDOW_MS,
    };
  }

  return families.flatMap(([root, ...others]) => {
    if (!root) return [];
    const members: Family['members'] = [
      toMember(root, root),
      ...others.map((other) => toMember(other, root)),
    ];
    return [{ id: root.id, members, key: keyOf(members) }];
  });
}
