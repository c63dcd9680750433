// What the store holds that the remote lacks, and which of it may leave the machine.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../system/files.ts';
import type { Archive } from '../catalog/archive.ts';
import type { Family } from '../catalog/catalog.ts';
import { projectPatterns, projectsOf } from '../catalog/exclusion.ts';
import type { StoredRecord } from '../catalog/record.ts';
import { isBehindRules } from '../import/apply-rules.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import type { Clone } from './clone.ts';
import { deletionsToShare, type Difference } from './deletions.ts';
import { fieldsOf } from './git.ts';
import { kindOf, subjectOf } from './own-files.ts';
import { readState } from './state.ts';

const HOLDS = {
  hidden: 'it is excluded, private or damaged; `sessionbook remove` deletes it',
  behindRules: "today's rules would change it; run `sessionbook scan --apply`",
  conflicted: 'it holds a merge conflict',
  unchosen: 'its project is no longer chosen; choose it again, or `sessionbook remove` the session',
  unmarked: 'its mark in removed/ was deleted here; commit and push that yourself',
};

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

/** The store after an import. */
export interface Kept {
  archive: Archive;
  records: StoredRecord[];
  /** The ids of the sessions whose logs are of a chosen project, where logs were read. */
  chosenIds?: Set<string>;
}

async function differenceFrom(clone: Clone, storeDir: string, base: string | undefined): Promise<Difference> {
  const tree = await clone.treeOf(base);
  const relativeToStore = async (args: string[]): Promise<string[]> =>
    fieldsOf(await clone.git([...args, '--', clone.prefix])).map((path) => path.slice(clone.prefix.length));
  const [tracked, untracked, shared] = await Promise.all([
    relativeToStore(['diff', '-z', '--name-only', '--no-renames', '--no-relative', tree]),
    // Ignored ones too: a rule against raw logs also fits the parts of a large session.
    relativeToStore(['ls-files', '-z', '--others']),
    relativeToStore(['ls-tree', '-r', '-z', '--name-only', tree]),
  ]);
  const files = [...new Set([...tracked, ...untracked])].filter(kindOf);
  const { written = [], deleted = [] } = Object.groupBy(files, (file) =>
    existsSync(join(storeDir, file)) ? 'written' : 'deleted',
  );
  return { base: tree, written, deleted, shared: new Set(shared) };
}

export const choiceOf = ({ membership, settings }: Workspace): string[] => [
  ...membership.projects,
  ...settings.include.projects,
];

function untickedTest(
  clone: Clone,
  { archive: { workspace }, records, chosenIds }: Kept,
): (record: StoredRecord) => boolean {
  const choice = choiceOf(workspace);
  const unticked = (readState(clone).everChosen ?? []).filter((project) => !choice.includes(project));
  if (unticked.length === 0) return () => false;
  const [projectOf, patterns] = [projectsOf(workspace, records), projectPatterns(workspace, unticked)];
  return (record) => !chosenIds?.has(record.id) && projectOf(record).isAmong(patterns);
}

function unsharedSessions(clone: Clone, kept: Kept, { written, deleted }: Difference): Unshared[] {
  const { workspace, families } = kept.archive;
  const pathOf = (file: string): string => join(workspace.storeDir, file);
  const familyOf = new Map(families.flatMap((family) => family.members.map(({ id }) => [id, family])));
  const recordAt = new Map(kept.records.map((record) => [record.file, record]));
  const unmarked = new Set(deleted.filter((file) => kindOf(file) === 'mark').map(subjectOf));
  const isUnticked = untickedTest(clone, kept);
  const leaks = (file: string): boolean =>
    ['summary', 'label'].includes(kindOf(file)!) &&
    Boolean(redactorOf(workspace).findLeakInSource(readText(pathOf(file))));

  function holdOn(family: Family | undefined, files: string[]): keyof typeof HOLDS | undefined {
    const sessionFiles = files.filter((file) => kindOf(file) === 'session');
    const records = sessionFiles.flatMap((file) => recordAt.get(file) ?? []);
    if (!family || records.length < sessionFiles.length) return 'hidden';
    if (records.some(isBehindRules) || files.some(leaks)) return 'behindRules';
    if (records.some(({ conflicted }) => conflicted)) return 'conflicted';
    if (records.some(({ id }) => unmarked.has(id))) return 'unmarked';
    return records.some(isUnticked) ? 'unchosen' : undefined;
  }

  const ofSessions = written.filter((file) =>
    ['session', 'part', 'summary', 'label'].includes(kindOf(file)!),
  );
  const byFamily = Map.groupBy(ofSessions, (file) => familyOf.get(subjectOf(file))?.id ?? subjectOf(file));
  return [...byFamily].map(([id, files]) => {
    const family = familyOf.get(id);
    const hold = holdOn(family, files);
    // Times in a log may be wrong, but its stored file is written whenever the session has changed.
    const changedAt = Math.min(Date.now(), Math.max(...files.map((file) => statSync(pathOf(file)).mtimeMs)));
    const dueAt = Math.floor(changedAt + workspace.settings.sync.quietMinutes * 60_000);
    return { id, family, files, dueAt, heldBecause: hold && HOLDS[hold] };
  });
}

/** `base` is the latest commit that the clone shares with the remote. Sessions that are due by `time` are ready. */
export async function outgoingOf(
  clone: Clone,
  kept: Kept,
  base: string | undefined,
  time: number,
): Promise<Outgoing> {
  const { storeDir } = kept.archive.workspace;
  const difference = await differenceFrom(clone, storeDir, base);
  const { ready = [], waiting = [] } = Object.groupBy(unsharedSessions(clone, kept, difference), (session) =>
    !session.heldBecause && session.dueAt <= time ? 'ready' : 'waiting',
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
