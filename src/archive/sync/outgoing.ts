// What the store holds that the remote lacks, and which of it may leave the machine.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Family } from '../catalog/catalog.ts';
import type { Clone } from './clone.ts';
import { deletionsToShare, type Difference } from './deletions.ts';
import { holdTest } from './holds.ts';
import type { Kept } from './keep.ts';
import { kindOf, subjectOf } from './own-files.ts';
import { readState } from './state.ts';

/** A session with its subagents, as far as the remote lacks it. */
export interface Unshared {
  id: string;
  family?: Family;
  files: string[];
  /** When it will have been quiet for long enough. */
  dueAt: number;
  /** Why it stays on the machine however long it is quiet. */
  heldBecause?: string;
}

export interface Outgoing {
  ready: Unshared[];
  waiting: Unshared[];
  /** All that the commit changes, relative to the store. */
  files: string[];
  /** Session files that were deleted by hand, and so stay on the remote. */
  missing: string[];
}

async function differenceFrom(clone: Clone, storeDir: string, base: string | undefined): Promise<Difference> {
  const tree = await clone.treeOf(base);
  const [tracked, untracked, shared] = await Promise.all([
    clone.storeFiles(['diff', '-z', '--name-only', '--no-renames', '--no-relative', tree]),
    // Ignored ones too: a rule against raw logs also fits the parts of a large session.
    clone.storeFiles(['ls-files', '-z', '--others']),
    clone.storeFiles(['ls-tree', '-r', '-z', '--name-only', tree]),
  ]);
  const files = [...new Set([...tracked, ...untracked])].filter(kindOf);
  const { written = [], deleted = [] } = Object.groupBy(files, (file) =>
    existsSync(join(storeDir, file)) ? 'written' : 'deleted',
  );
  return { base: tree, written, deleted, shared: new Set(shared) };
}

function unsharedSessions(clone: Clone, kept: Kept, difference: Difference, time: number): Unshared[] {
  const { workspace, families } = kept.archive;
  const pathOf = (file: string): string => join(workspace.storeDir, file);
  const familyOf = new Map(families.flatMap((family) => family.members.map(({ id }) => [id, family])));
  const holdOn = holdTest(clone, kept, difference, time < Infinity);
  const ofSessions = difference.written.filter((file) =>
    ['session', 'part', 'summary', 'label'].includes(kindOf(file)!),
  );
  const byFamily = Map.groupBy(ofSessions, (file) => familyOf.get(subjectOf(file))?.id ?? subjectOf(file));
  return [...byFamily].map(([id, files]) => {
    const family = familyOf.get(id);
    // Times in a log may be wrong, but its stored file is written whenever the session has changed.
    const changedAt = Math.min(Date.now(), Math.max(...files.map((file) => statSync(pathOf(file)).mtimeMs)));
    const dueAt = Math.floor(changedAt + workspace.settings.sync.quietMinutes * 60_000);
    return { id, family, files, dueAt, heldBecause: holdOn(family, files) };
  });
}

/**
 * `base` is the latest commit that the clone shares with the remote. Sessions that are due by `time` are ready;
 * it is Infinity when a person asks for the sync.
 */
export async function outgoingOf(
  clone: Clone,
  kept: Kept,
  base: string | undefined,
  time: number,
): Promise<Outgoing> {
  const { storeDir } = kept.archive.workspace;
  const difference = await differenceFrom(clone, storeDir, base);
  const { ready = [], waiting = [] } = Object.groupBy(
    unsharedSessions(clone, kept, difference, time),
    (session) => (!session.heldBecause && session.dueAt <= time ? 'ready' : 'waiting'),
  );
  const { deletions, missing } = await deletionsToShare(clone, kept, difference, waiting);

  const images = new Set(ready.flatMap(({ family }) => family!.members.flatMap(({ media }) => media)));
  const sharedIds = new Set(
    [...difference.shared].filter((file) => kindOf(file) === 'session').map(subjectOf),
  );
  // Even the mark of a private session would tell that there was one.
  const unheardOf = new Set(readState(clone).withdrawn?.filter((id) => !sharedIds.has(id)));
  const others = difference.written.filter((file) => {
    const kind = kindOf(file);
    if (kind === 'image') return images.has(subjectOf(file));
    return kind === 'allowed' || (kind === 'mark' && !unheardOf.has(subjectOf(file)));
  });
  const files = [...ready.flatMap((session) => session.files), ...others, ...deletions];
  const format = files.length > 0 ? difference.written.filter((file) => kindOf(file) === 'format') : [];
  return { ready, waiting, missing, files: [...files, ...format] };
}
