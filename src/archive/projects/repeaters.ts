// A resume or fork follows a session that `exclude.sessions` names, even if only its turns tell where it came from.
import { fullPath } from '../../ingest/readers/files.ts';
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { findRepeaters } from '../catalog/copied-turns.ts';
import { listedTest } from '../catalog/exclusion.ts';
import type { StoredRecord } from '../catalog/record.ts';
import { type SessionOutline, turnKey } from '../store/marks.ts';
import type { Job } from '../threads/job.ts';
import type { Sighting } from './survey-group.ts';
import { allSightings, type Survey, surveyLogs } from './survey.ts';

/** The longest outline of each session, which may be both stored and in several logs. */
function outlinesOf(stored: SessionOutline[], sightings: Sighting[]): SessionOutline[] {
  const outlines = [...stored, ...sightings.flatMap(({ outline }) => outline ?? [])];
  outlines.sort((a, b) => a.turns.length - b.turns.length);
  return [...new Map(outlines.map((outline) => [outline.id, outline])).values()];
}

/** Reads in full only the listed logs, and those that open with a turn of another. */
export async function logsRepeatingListed(
  job: Job,
  survey: Survey,
  stored: StoredRecord[],
): Promise<Set<LogGroup>> {
  const { workspace, reporter } = job;
  if (workspace.settings.exclude.sessions.length === 0) return new Set();
  const isListed = listedTest(workspace);
  const readWhole = (test: (sighting: Sighting) => boolean): Promise<Survey> =>
    surveyLogs(
      job,
      [...survey.keys()].filter((group) => survey.get(group)!.some(test)),
      'whole',
    );

  // A log that opens with copies may name itself only further down.
  const byOpening = Map.groupBy([...survey.values()].flat(), ({ opensWith }) => opensWith);
  await readWhole((sighting) => isListed(sighting) || byOpening.get(sighting.opensWith)!.length > 1);
  const { listed = [], others = [] } = Object.groupBy(stored, (each) =>
    isListed(each) ? 'listed' : 'others',
  );
  const originals = outlinesOf(listed, allSightings(workspace).filter(isListed));
  const keys = new Set(originals.flatMap(({ turns }) => turns.map(turnKey)));
  const suspects = await readWhole(({ opensWith }) => keys.has(opensWith));
  const repeaters = findRepeaters(
    originals,
    outlinesOf(
      others,
      [...suspects.values()].flat().filter((each) => !isListed(each)),
    ),
  );

  const groups = new Set<LogGroup>();
  const [storedIds, hidden] = [new Set(others.map(({ id }) => id)), findRepeaters(listed, others)];
  for (const [group, sightings] of suspects) {
    for (const { id } of sightings.filter((each) => repeaters.has(each.id))) {
      groups.add(group);
      // The store alone cannot tell, where it never had the original.
      if (storedIds.has(id) && !hidden.has(id))
        reporter.problem({
          severity: 'note',
          file: fullPath(group.files[0]!),
          message: `This log repeats turns of an excluded session, but is already stored as ${id} and still shown. Add that id to exclude.sessions too.`,
        });
    }
  }
  return groups;
}
