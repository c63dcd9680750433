import { expect, it } from 'vitest';
import * as claude from './claude-code/logs.ts';
import * as codex from './codex/logs.ts';
import { callsIn } from './facts.ts';
import { readSource, writeFiles } from './robustness.ts';

it.each([
  [
    'Claude Code',
    claude.log([claude.user('Go'), claude.use('a', 'Bash', { command: 'LOST' }), claude.result('a', 'kept')]),
  ],
  [
    'Codex',
    codex.rollout({ id: codex.THREAD }, [
      ...codex.ask('Go'),
      codex.call('a', 'shell_command', { command: 'LOST' }),
      codex.output('a', 'kept'),
    ]),
  ],
])('keeps a %s result whose call is on a damaged line', (_, log) => {
  const { sessions } = readSource(writeFiles({ 'log.jsonl': log.replace(/LOST.*/, '') }));
  expect(callsIn(sessions[0]!)).toMatchObject([{ tool: 'unknown', status: 'ok', output: 'kept' }]);
});
