// A resume or fork follows a session that `exclude.sessions` names, even if only its turns tell where it came from.
import { fullPath } from '../../ingest/readers/files.ts';
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { findRepeaters, type Repetition } from '../catalog/copied-turns.ts';
import { listedTest, repeatersAmong } from '../catalog/listed-sessions.ts';
import type { StoredRecord } from '../catalog/record.ts';
import { removalsOf, type SessionOutline, turnKey } from '../store/marks.ts';
import type { Job } from '../threads/job.ts';
import type { Sighting } from './survey-group.ts';
import { allSightings, type Survey, surveyLogs } from './survey.ts';

/** The longest outline of each session, which may be both stored and in several logs. */
function outlinesOf(stored: SessionOutline[], sightings: Sighting[]): SessionOutline[] {
  const outlines = [...stored, ...sightings.flatMap(({ outline }) => outline ?? [])];
  outlines.sort((a, b) => a.turns.length - b.turns.length);
  return [...new Map(outlines.map((outline) => [outline.id, outline])).values()];
}

function noteOn(
  id: string,
  { of, mayBeOriginal }: Repetition,
  isStored: boolean,
  isHidden: boolean,
): string | undefined {
  if (!isStored && mayBeOriginal)
    return `Left out, because it shares turns with the excluded ${of}, and the logs do not show where they began.`;
  // The store alone cannot tell, where it never had the original.
  if (isStored && !isHidden)
    return `This log shares turns with the excluded ${of}, but is already stored as ${id} and still shown. Add that id to exclude.sessions too.`;
  return undefined;
}

/** Reads in full only the listed logs, and those that open with a turn of another or with none. */
export async function logsRepeatingListed(
  job: Job,
  survey: Survey,
  stored: StoredRecord[],
): Promise<Set<LogGroup>> {
  const { workspace, reporter } = job;
  if (workspace.settings.exclude.sessions.length === 0) return new Set();
  const isListed = listedTest(workspace);
  const known: Survey = new Map(survey);
  async function readWhole(test: (sighting: Sighting) => boolean): Promise<Survey> {
    const groups = [...known].flatMap(([group, sightings]) => (sightings.some(test) ? group : []));
    const read = await surveyLogs(job, groups, 'whole');
    for (const [group, sightings] of read) known.set(group, sightings);
    return read;
  }

  // A log that opens with copies may name itself only further down, and a database's opening has no turns.
  const byOpening = Map.groupBy([...survey.values()].flat(), ({ opensWith }) => opensWith);
  await readWhole(
    (each) => isListed(each) || each.opensWith === undefined || byOpening.get(each.opensWith)!.length > 1,
  );
  const originals = outlinesOf(stored.filter(isListed), allSightings(workspace).filter(isListed));
  const keys = new Set(originals.flatMap(({ turns }) => turns.map(turnKey)));
  const suspects = await readWhole(({ opensWith }) => keys.has(opensWith));
  const others = outlinesOf(
    stored.filter((each) => !isListed(each)),
    [...suspects.values()].flat().filter((each) => !isListed(each)),
  );
  // A stored resume that has lost its copies to `remove` goes on with its own turns.
  const [storedIds, removals] = [new Set(stored.map(({ id }) => id)), removalsOf(workspace.storeDir)];
  const repeaters = findRepeaters(
    originals,
    others.map((outline) => {
      const gone = new Set(storedIds.has(outline.id) ? removals.among(outline) : []);
      return { ...outline, turns: outline.turns.filter(({ number }) => !gone.has(number)) };
    }),
  );

  const groups = new Set<LogGroup>();
  const hidden = repeatersAmong(workspace, stored);
  for (const [group, sightings] of suspects) {
    for (const { id } of sightings.filter((each) => repeaters.has(each.id))) {
      groups.add(group);
      const message = noteOn(id, repeaters.get(id)!, storedIds.has(id), hidden.has(id));
      if (message) reporter.problem({ severity: 'note', file: fullPath(group.files[0]!), message });
    }
  }
  return groups;
}
