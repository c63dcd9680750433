// A file that is gone here goes from the remote only if that loses nothing which nobody removed.
import { decodeText } from '../../system/files.ts';
import { outlineOf, removalsOf, type TurnOutline } from '../store/marks.ts';
import { Damage, mergeVersions } from '../store/session-file.ts';
import type { StoredRecord } from '../catalog/record.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Clone } from './clone.ts';
import { kindOf, sessionFileOf, subjectOf } from './own-files.ts';

/** How the store's own files differ from those of the commit `base`. */
export interface Difference {
  base: string;
  written: string[];
  deleted: string[];
  /** All that `base` has in the store. */
  shared: Set<string>;
}

const turnKey = ({ uid, startedAt }: TurnOutline): string | number | undefined => uid ?? startedAt;

/** Whether a session's turns were removed, or live on among `records`, as after `credit`. */
function isAccountedFor(storeDir: string, file: string, text: string, records: StoredRecord[]): boolean {
  const [id, removals] = [subjectOf(file), removalsOf(storeDir)];
  if (removals.sessions.has(id) || records.some((record) => record.id === id)) return true;
  try {
    const { session } = mergeVersions(storeDir, file, [text]);
    const turns = session.turns.map(outlineOf);
    const removed = new Set(removals.among({ ...session, turns }));
    const held = new Set(records.flatMap((record) => record.turns.flatMap((turn) => turnKey(turn) ?? [])));
    return turns.every((turn) => removed.has(turn.number) || held.has(turnKey(turn)!));
  } catch (error) {
    if (error instanceof Damage) return false;
    throw error;
  }
}

/** `missing` are the session files that nothing accounts for. */
export async function deletionsToShare(
  clone: Clone,
  { archive, records }: { archive: { workspace: Workspace }; records: StoredRecord[] },
  { base, deleted, shared }: Difference,
  waiting: { files: string[] }[],
): Promise<{ deletions: string[]; missing: string[] }> {
  const { storeDir } = archive.workspace;
  const sharedText = async (file: string): Promise<string> =>
    decodeText((await clone.read(base, file)) ?? Buffer.of());
  const behind = new Set(waiting.flatMap(({ files }) => files));
  const going = records.filter(({ file }) => !behind.has(file));
  const {
    session = [],
    part = [],
    summary = [],
    label = [],
    image = [],
  } = Object.groupBy(deleted, (file) => kindOf(file)!);

  const missing: string[] = [];
  for (const file of session) {
    const text = await sharedText(file);
    if (isAccountedFor(storeDir, file, text, going)) continue;
    behind.add(file);
    if (!isAccountedFor(storeDir, file, text, records)) missing.push(file);
  }

  // The version of a session that stays on the remote keeps its parts and images.
  const staying = [...shared].filter((file) => behind.has(sessionFileOf(file)));
  const unused = new Set(image.map(subjectOf));
  for (const { media } of records) for (const name of media) unused.delete(name);
  for (const file of unused.size > 0 ? staying : []) {
    const text = await sharedText(file);
    for (const name of unused) if (text.includes(name)) unused.delete(name);
  }
  const readable = new Set(going.map(({ file }) => file));
  const gone = new Set(session.filter((file) => !behind.has(file)));
  const deletions = [
    ...gone,
    ...part.filter((file) => gone.has(sessionFileOf(file)) || readable.has(sessionFileOf(file))),
    ...summary,
    ...label,
    ...image.filter((file) => unused.has(subjectOf(file))),
  ];
  return { deletions, missing };
}
