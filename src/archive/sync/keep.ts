// Imports a joined person's logs into the clone, where they stay uncommitted until they are shared.
import { localSources } from '../../ingest/readers/index.ts';
import { UserError } from '../../model/errors.ts';
import type { Archive } from '../catalog/archive.ts';
import type { StoredRecord } from '../catalog/record.ts';
import { updateStore, withStoreLock } from '../import/update-store.ts';
import { agreedTeamChoice, type OfferedProject, projectsNamed } from '../projects/choice.ts';
import { findProjects } from '../projects/select-logs.ts';
import type { Job } from '../threads/job.ts';
import { updateMembership } from '../workspace/personal.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Clone } from './clone.ts';
import { ignoreOnly, untrackedFiles } from './ignored.ts';
import { kindOf, subjectOf } from './own-files.ts';
import { readState, updateState } from './state.ts';

/** The store after an import. */
export interface Kept {
  archive: Archive;
  records: StoredRecord[];
  /** The ids of the sessions whose logs are of a chosen project, where logs were read. */
  chosenIds?: Set<string>;
}

export const choiceOf = (workspace: Workspace): string[] => [
  ...workspace.membership.projects,
  ...agreedTeamChoice(workspace),
];

const union = (...lists: (string[] | undefined)[]): string[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

function idsNamed(workspace: Workspace, candidates: OfferedProject[], name: string): string[] {
  try {
    return projectsNamed(workspace, candidates, name).map(({ id }) => id);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** A project that was named before it had a session is chosen once exactly one fits the name. */
async function chooseAwaited(job: Job, homes: string[]): Promise<void> {
  const { storeDir, membership } = job.workspace;
  if (!membership.awaited?.length) return;
  const candidates = await findProjects(job, homes);
  const found = new Map(membership.awaited.map((name) => [name, idsNamed(job.workspace, candidates, name)]));
  const ids = union(...found.values());
  if (ids.length === 0) return;
  membership.projects = union(membership.projects, ids);
  await updateMembership(storeDir, ({ projects, awaited = [] }) => ({
    projects: union(projects, ids),
    awaited: awaited.filter((name) => !found.get(name)?.length),
  }));
}

async function uncommittedIds(clone: Clone): Promise<string[]> {
  const files = await untrackedFiles(clone);
  return files.filter((file) => kindOf(file) === 'session').map(subjectOf);
}

/** Only while holding the sync lock. `then` runs before anything else can change the store. */
export async function keep<Result>(
  job: Job,
  clone: Clone,
  then: (kept: Kept) => Promise<Result>,
): Promise<Result> {
  const { workspace } = job;
  const homes = localSources(process.env);
  await chooseAwaited(job, homes);
  const { everChosen, withdrawn, foundAtJoin = await uncommittedIds(clone) } = readState(clone);
  updateState(clone, { everChosen: union(everChosen, choiceOf(workspace)), foundAtJoin });
  return withStoreLock(job, async () => {
    const sources = { named: [], homes, person: workspace.membership.person };
    const { archive, report, records } = await updateStore(job, [sources]);
    ignoreOnly(clone, await untrackedFiles(clone));
    const chosenIds = new Set(report.taken.map(({ id }) => id));
    updateState(clone, {
      withdrawn: union(withdrawn, report.withdrawn),
      foundAtJoin: foundAtJoin.filter((id) => !chosenIds.has(id)),
    });
    return then({ archive, records: records.all(), chosenIds });
  });
}
