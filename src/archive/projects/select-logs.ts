// From sources to the logs that may be read: all that were named, and those of chosen projects in the homes.
import { fullPath } from '../../ingest/readers/files.ts';
import { discoverLogs, type IdentityMemo } from '../../ingest/readers/index.ts';
import type { LogGroup, Problem } from '../../ingest/readers/reader.ts';
import { isInside } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import type { StoredRecord } from '../catalog/record.ts';
import { Records } from '../catalog/records.ts';
import type { SessionOutline } from '../store/marks.ts';
import type { Job } from '../threads/job.ts';
import { openCache } from '../workspace/cache.ts';
import { type OfferedProject, candidatesOf, isTaken } from './choice.ts';
import { excludedProjectTest } from './excluded.ts';
import { logsRepeatingListed } from './repeaters.ts';
import { noteSessionSlips, noteSlips } from './slips.ts';
import { allSightings, surveyLogs } from './survey.ts';

export interface LogSources {
  /** Each must hold a log, and is read whatever its project. */
  named: string[];
  /** The agents' standard homes, which may be empty. Only chosen projects are read from them. */
  homes: string[];
  /** The ids of the chosen projects; by default the remembered ones. The team's count besides. */
  chosen?: string[];
}

export interface SelectedLogs {
  groups: LogGroup[];
  /** How many sessions were left unread because of their project, or of the session that they repeat. */
  unread: { unchosen: number; excluded: number };
  /** The stored sessions whose logs are left unread, but say `#private`. */
  private: SessionOutline[];
}

function discover(job: Job, { named, homes }: LogSources, report: (problem: Problem) => void): LogGroup[] {
  const memo = openCache<IdentityMemo extends Map<string, infer Value> ? Value : never>(
    job.workspace,
    'logs',
  );
  const groups = discoverLogs(named, memo.entries, report, homes);
  memo.save();
  return groups;
}

/** The projects in the agents' homes. `inDetail` adds titles and times, for which each log is read once. */
export async function findProjects(
  job: Job,
  homes: string[],
  inDetail: boolean = false,
): Promise<OfferedProject[]> {
  const groups = discover(job, { named: [], homes }, () => {});
  const stored = job.workspace.settings.include.projects.length > 0 ? (await Records.open(job)).all() : [];
  return candidatesOf(job, await surveyLogs(job, groups, inDetail ? 'details' : 'opening'), stored);
}

/** `stored` are the archive's sessions. */
export async function selectLogs(
  job: Job,
  sources: LogSources,
  stored: StoredRecord[],
): Promise<SelectedLogs> {
  const { workspace, reporter } = job;
  const found = discover(job, sources, (problem) => reporter.problem(problem));
  const unread = { unchosen: 0, excluded: 0 };
  const { exclude } = workspace.settings;
  if (sources.homes.length + exclude.projects.length + exclude.sessions.length === 0)
    return { groups: found, unread, private: [] };

  const survey = await surveyLogs(job, found);
  const isExcluded = excludedProjectTest(workspace, stored);
  const repeaters = await logsRepeatingListed(job, survey, stored);
  const candidates = sources.homes.length > 0 ? candidatesOf(job, survey, stored, sources.chosen) : [];
  noteSlips(job, candidates, stored);
  if (exclude.sessions.length > 0) noteSessionSlips(job, [...stored, ...allSightings(workspace)]);
  const unchosen = new Set(
    candidates.flatMap((each) => (isTaken(each) ? [] : each.sessions.map(({ group }) => group))),
  );
  const named = sources.named.map(realPath);

  const groups = found.filter((group) => {
    const sightings = survey.get(group)!;
    const isNamed =
      sources.homes.length === 0 || named.some((source) => isInside(fullPath(group.files[0]!), source));
    if (repeaters.has(group) || (sightings.length > 0 && sightings.every(isExcluded)))
      unread.excluded += sightings.length;
    // A log in which no session could be seen is of no project that anybody chose.
    else if (!isNamed && (unchosen.has(group) || sightings.length === 0)) unread.unchosen += sightings.length;
    else return true;
    return false;
  });

  // To untick a project must not switch `#private` off for what is stored of it.
  const [read, storedIds] = [new Set(groups), new Set(stored.map(({ id }) => id))];
  const watched = found.filter(
    (group) => !read.has(group) && survey.get(group)!.some(({ id }) => storedIds.has(id)),
  );
  const sightings = watched.length > 0 ? [...(await surveyLogs(job, watched, 'whole')).values()].flat() : [];
  return { groups, unread, private: sightings.flatMap((each) => (each.private ? each.outline! : [])) };
}
