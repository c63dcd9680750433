// Where each group of logs was written, found cheaply and remembered.
import { fullPath } from '../../ingest/readers/files.ts';
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { keyOf } from '../../system/files.ts';
import type { Job } from '../threads/job.ts';
import { SURVEY_GROUP } from '../threads/tasks.ts';
import { type Cache, openCache } from '../workspace/cache.ts';
import { rulesKey, type Workspace } from '../workspace/workspace.ts';
import { DEPTHS, type GroupSurvey, type Sighting, type SurveyDepth } from './survey-group.ts';

interface Surveyed extends GroupSurvey {
  key: string;
  depth: SurveyDepth;
}

export type Survey = Map<LogGroup, Sighting[]>;

const nameOf = ({ files }: LogGroup): string => fullPath(files[0]!);

const openSurveys = (workspace: Workspace): Cache<Surveyed> =>
  openCache<Surveyed>(workspace, 'survey', rulesKey(workspace));

/** Looks only into the logs that have changed since the last time. */
export async function surveyLogs(
  job: Job,
  groups: LogGroup[],
  depth: SurveyDepth = 'opening',
): Promise<Survey> {
  const cache = openSurveys(job.workspace);
  const stale = groups
    .map((group) => ({ group, depth, key: keyOf(group.files) }))
    .filter(({ group, key }) => {
      const last = cache.entries.get(nameOf(group));
      return last?.key !== key || DEPTHS.indexOf(last.depth) < DEPTHS.indexOf(depth);
    });
  for await (const [{ group, key }, findings] of job.run(SURVEY_GROUP, stale, 'Finding projects'))
    cache.entries.set(nameOf(group), { key, depth, ...findings });
  cache.save();
  const survey: Survey = new Map();
  for (const group of groups) {
    const { sightings, problems } = cache.entries.get(nameOf(group))!;
    for (const problem of problems) job.reporter.problem(problem);
    survey.set(group, sightings);
  }
  return survey;
}

/** Of every log that was ever surveyed. One that is not being imported may still tell what a folder or a turn is. */
export const allSightings = (workspace: Workspace): Sighting[] =>
  [...openSurveys(workspace).entries.values()].flatMap(({ sightings }) => sightings);
