import { expect, it } from 'vitest';
import { AGENTS } from '../../src/model/agents.ts';
import { resumeCommand } from '../../src/model/resume.ts';
import { session } from '../builders.ts';

const command = (more) => resumeCommand(session([], { agent: 'claude-code', ...more }));

it.each(AGENTS)('resumes a session of %s', (agent) => expect(command({ agent })).toContain('abcdef01'));

it.each([
  ['~/shop', 'cd ~/shop && '],
  ['~/my shop', 'cd ~/"my shop" && '],
  ['C:\\work\\shop', 'cd "C:\\work\\shop" && '],
  ['/srv/$(id)', ''],
  ['/srv/a"b', ''],
  ['/srv/a\nb', ''],
  ['/srv/a\\', ''],
  ['-P', ''],
])('starts in the folder %j only if no shell would act on its name', (cwd, start) => {
  expect(command({ cwd })).toBe(`${start}claude --resume abcdef01`);
});

it.each([{ sourceId: 'a; ls' }, { sourceId: '--help' }, { parent: 'p-1' }, { agent: 'other' }])(
  'has no command for %j',
  (more) => expect(command(more)).toBeUndefined(),
);

it.each([{ preset: 'standard' }, { forkedFrom: 'p-1' }])('opens DSH’s web interface for %j', (more) =>
  expect(command({ agent: 'dsh', ...more })).toBe('cd ~/shop && dsh web'),
);
