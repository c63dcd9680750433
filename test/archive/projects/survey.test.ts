import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { surveyGroup } from '../../../src/archive/projects/survey-group.ts';
import { findProjects } from '../../../src/archive/projects/select-logs.ts';
import { Job } from '../../../src/archive/threads/job.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { claudeCode } from '../../../src/ingest/readers/claude-code/index.ts';
import { discoverLogs } from '../../../src/ingest/readers/index.ts';
import { hasSamples, SAMPLES, scratch } from '../../folders.ts';
import { writeLog } from '../../team.ts';

const quiet = { info() {}, warn() {}, problem() {}, progress() {} };

test('choosing reads the opening of a changed log, and nothing of an unchanged one', async () => {
  const folder = scratch();
  const job = new Job(await openWorkspace({ storeDir: join(folder, 'content') }), quiet);
  const read = vi.spyOn(claudeCode, 'read');
  const turnsRead = async () => {
    read.mockClear();
    expect(await findProjects(job, [join(folder, 'logs')])).toMatchObject([{ name: 'lamp' }]);
    return read.mock.results.map(({ value }) => value[0].turns.length);
  };
  writeLog(folder, 1, { turns: 100 });
  writeLog(folder, 2);
  expect(Math.max(...(await turnsRead()))).toBeLessThan(10);
  expect(await turnsRead()).toEqual([]);
  writeLog(folder, 2, { turns: 3 });
  expect(await turnsRead()).toEqual([3]);
});

test.skipIf(!hasSamples)('the opening of every sample tells the same place as the whole log', async () => {
  const workspace = await openWorkspace({ storeDir: join(scratch(), 'content') });
  for (const group of discoverLogs([SAMPLES], new Map(), () => {})) {
    const [glance, whole] = (['opening', 'whole'] as const).map((depth) =>
      surveyGroup(workspace, { group, depth }).sightings.map(({ location }) => [
        location.cwd,
        location.repository,
      ]),
    );
    expect(glance, group.files[0]!.path).toEqual(whole);
  }
});
