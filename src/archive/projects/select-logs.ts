// From sources to the logs that may be read: all that were named, and those of chosen projects in the homes.
import { fullPath } from '../../ingest/readers/files.ts';
import { discoverLogs, type IdentityMemo } from '../../ingest/readers/index.ts';
import type { LogGroup, Problem } from '../../ingest/readers/reader.ts';
import { isInside } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import type { Job } from '../threads/job.ts';
import { openCache } from '../workspace/cache.ts';
import { redactorOf } from '../workspace/workspace.ts';
import { type Candidate, candidatesOf, isTaken } from './choice.ts';
import { distinctLocations, type Location } from './location.ts';
import { redactLocation } from './masked-names.ts';
import { surveyedLocations, surveyLogs } from './survey.ts';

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
  /** What `skipTest` needs to know of other sessions. */
  known: Location[];
  /** How many sessions in the homes were left unread, by the standing of their project. */
  unread: { unchosen: number; excluded: number };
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
): Promise<Candidate[]> {
  const groups = discover(job, { named: [], homes }, () => {});
  return candidatesOf(job, await surveyLogs(job, groups, inDetail));
}

/** `stored` are the archive's sessions. */
export async function selectLogs(job: Job, sources: LogSources, stored: Location[]): Promise<SelectedLogs> {
  const { workspace, reporter } = job;
  const found = discover(job, sources, (problem) => reporter.problem(problem));
  const unread = { unchosen: 0, excluded: 0 };
  const dropped = new Set<LogGroup>();
  if (sources.homes.length > 0) {
    const named = sources.named.map(realPath);
    const isNamed = ({ files }: LogGroup): boolean =>
      named.some((source) => isInside(fullPath(files[0]!), source));
    const survey = await surveyLogs(job, found);
    for (const candidate of candidatesOf(job, survey, sources.chosen).filter((each) => !isTaken(each))) {
      for (const { group } of candidate.sessions.filter((session) => !isNamed(session.group))) {
        dropped.add(group);
        unread[candidate.standing as keyof typeof unread]++;
      }
    }
    // A log in which no session could be seen is of no project that anybody chose.
    for (const [group, sightings] of survey)
      if (sightings.length === 0 && !isNamed(group)) dropped.add(group);
  }
  const groups = found.filter((group) => !dropped.has(group));
  if (workspace.settings.exclude.projects.length === 0) return { groups, known: [], unread };

  // To exclude a repository is to exclude its checkouts, which only other logs may name.
  await surveyLogs(job, groups);
  const surveyed = distinctLocations(surveyedLocations(workspace)).map((each) =>
    redactLocation(redactorOf(workspace), each),
  );
  const known = [...stored, ...surveyed].map((location) => ({ ...location, branch: undefined }));
  return { groups, known: distinctLocations(known), unread };
}
