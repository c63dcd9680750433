// Why a kept session must stay on the machine, however long it has been quiet.
import { join } from 'node:path';
import { readText } from '../../system/files.ts';
import type { Family } from '../catalog/catalog.ts';
import { projectPatterns, projectsOf } from '../catalog/exclusion.ts';
import type { StoredRecord } from '../catalog/record.ts';
import { isBehindRules } from '../import/apply-rules.ts';
import type { ProjectOf } from '../projects/names.ts';
import { redactorOf } from '../workspace/workspace.ts';
import type { Clone } from './clone.ts';
import type { Difference } from './deletions.ts';
import { choiceOf, type Kept } from './keep.ts';
import { kindOf, subjectOf } from './own-files.ts';
import { readState } from './state.ts';

/** Its log may be gone, so this goes by the projects that were unticked and by what `join` found. */
function unchosenTest(
  clone: Clone,
  { archive: { workspace }, records, chosenIds }: Kept,
): (record: StoredRecord) => boolean {
  const { everChosen = [], foundAtJoin } = readState(clone);
  const [choice, found] = [choiceOf(workspace), new Set(foundAtJoin)];
  const unticked = projectPatterns(
    workspace,
    everChosen.filter((project) => !choice.includes(project)),
  );
  const projectOf = unticked.length > 0 ? projectsOf(workspace, records) : undefined;
  return (record) =>
    !chosenIds?.has(record.id) && (found.has(record.id) || Boolean(projectOf?.(record).isAmong(unticked)));
}

/** `serve LOG` finds the joined archive too, and whoever looks at a log has not chosen to share it. */
function namedByHandTest({
  archive: { workspace },
  records,
  chosenIds,
}: Kept): (record: StoredRecord) => boolean {
  const choice = projectPatterns(workspace, choiceOf(workspace));
  let projectOf: ProjectOf | undefined;
  return (record) =>
    !chosenIds?.has(record.id) && !(projectOf ??= projectsOf(workspace, records))(record).isAmong(choice);
}

/** The test takes a family, if it is on show, and those of its files that the remote lacks. */
export function holdTest(
  clone: Clone,
  kept: Kept,
  { deleted, shared }: Difference,
  unattended: boolean,
): (family: Family | undefined, files: string[]) => string | undefined {
  const { workspace } = kept.archive;
  const recordAt = new Map(kept.records.map((record) => [record.file, record]));
  const unmarked = new Set(deleted.filter((file) => kindOf(file) === 'mark').map(subjectOf));
  const isUnchosen = unchosenTest(clone, kept);
  const isNamedByHand = namedByHandTest(kept);
  const leaks = (file: string): boolean =>
    ['summary', 'label'].includes(kindOf(file)!) &&
    Boolean(redactorOf(workspace).findLeakInSource(readText(join(workspace.storeDir, file))));

  return (family, files) => {
    const sessionFiles = files.filter((file) => kindOf(file) === 'session');
    const records = sessionFiles.flatMap((file) => recordAt.get(file) ?? []);
    if (!family || records.length < sessionFiles.length)
      return 'it is excluded, private or damaged; `sessionbook remove` deletes it';
    if (records.some(isBehindRules) || files.some(leaks))
      return "today's rules would change it; run `sessionbook scan --apply`";
    if (records.some(({ conflicted }) => conflicted)) return 'it holds a merge conflict';
    if (records.some(({ id }) => unmarked.has(id)))
      return 'its mark in removed/ was deleted here; commit and push that yourself';
    // What is shared already must still get its new masks.
    const fresh = records.filter(({ file }) => !shared.has(file));
    if (fresh.some(isUnchosen))
      return 'its project is not chosen; choose it with `sessionbook join`, commit the session with `git add -f`, or remove it';
    if (unattended && fresh.some((record) => !record.parent && isNamedByHand(record)))
      return 'it is of no chosen project, so hooks leave it; `sessionbook sync` shares it';
    return undefined;
  };
}
