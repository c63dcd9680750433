import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import { countSession, usageOf } from '../../../../src/model/stats.ts';
import { callsIn, entriesOf, shapeOf } from '../facts.ts';
import { describeRobustness } from '../robustness.ts';
import {
  assistant,
  attachment,
  image,
  log,
  queue,
  read,
  result,
  run,
  say,
  SESSION,
  slash,
  system,
  use,
  user,
} from './logs.ts';

describe('turns', () => {
  it.each([
    ['completed', [say('Done')]],
    ['open', []],
    ['open', [say('Let me look', { stop_reason: 'tool_use' })]],
    ['open', run('Bash', { command: 'ls' }, '')],
    ['completed', [run('Bash', { command: 'ls' }, ''), system('turn_duration')]],
    ['limit', [say('Half a', { stop_reason: 'max_tokens' })]],
    ['blocked', [say('No', { stop_reason: 'refusal' })]],
    ['failed', [say('API Error', { model: '<synthetic>' }, { isApiErrorMessage: true })]],
    ['interrupted', [say('Well'), user('[Request interrupted by user]')]],
    ['interrupted', [use('t', 'Bash', { command: 'ls' }), user('Are you there?')]],
  ])('end %s (%#)', (end, records) => expect(read(user('Go'), ...records).turns[0]!.end).toBe(end));

  it('start at a command only when the model answers it', () => {
    const output = user('<local-command-stdout>Set</local-command-stdout>');
    const session = read(
      user('Hi'),
      say('Hello'),
      slash('model'),
      output,
      slash('review', 'a.ts'),
      user('Steps', { isMeta: true }),
      say('Fine'),
    );
    expect(shapeOf(session)).toEqual(['prompt step command', 'command context step']);
    expect(session.turns[0]!.entries[2]).toMatchObject({ text: '/model', output: 'Set' });
    expect(session.turns[1]).toMatchObject({ uid: 'u4', entries: { 0: { text: '/review a.ts' } } });
  });

  it('keep commands that the user ran, also from system records', () => {
    const session = read(
      user('<bash-input>make</bash-input>'),
      user('<bash-stdout>built</bash-stdout><bash-stderr>warning</bash-stderr>'),
      system('local_command', { content: '<command-name>/cost</command-name>' }),
      system('local_command', { content: '<local-command-stderr>Offline</local-command-stderr>' }),
    );
    expect(entriesOf(session)).toMatchObject([
      { kind: 'shell', text: 'make', output: 'built\nwarning', failed: undefined },
      { kind: 'slash', text: '/cost', output: 'Offline', failed: true },
    ]);
  });

  it('count a message’s usage once, with its retries as attempts', () => {
    const line = (output_tokens: number) =>
      say('Part', { id: 'm', usage: { input_tokens: 2, output_tokens } });
    const retry = system('api_error', { error: { status: 529, headers: { cookie: 'private' } } });
    const session = read(user('Go'), retry, line(1), line(9));
    expect(usageOf(session.turns)).toEqual({ input: 2, output: 9, cacheRead: 0, cacheWrite: 0 });
    expect(entriesOf(session)).toMatchObject([
      {},
      { number: 1, attempts: [{ error: '529', retried: true }] },
    ]);
  });
});

describe('prompts', () => {
  it.each([
    user('<system-reminder>private</system-reminder>'),
    user('<ide_selection>private</ide_selection>'),
    user('Base directory for this skill: /skills/pdf\n\nprivate', { isMeta: true }),
    attachment('nested_memory', { content: 'private' }),
    attachment('hook_success', { stdout: 'private' }),
    assistant([
      { type: 'redacted_thinking', data: 'private' },
      { type: 'thinking', thinking: '', signature: 'private' },
    ]),
  ])('do not include boilerplate, which is not stored (%#)', (record) => {
    const session = read(user('<div> is broken'), record);
    expect(countSession(session)).toMatchObject({ prompts: 1, reasoningBlocks: 0 });
    expect(JSON.stringify(session)).not.toContain('private');
  });

  const working = [user('Go'), run('Bash', { command: 'ls' }, ''), queue('enqueue', 'And this')];
  it.each([
    [
      'an attachment',
      [queue('remove'), attachment('queued_command', { prompt: 'And this', commandMode: 'prompt' })],
    ],
    [
      'blocks without a uuid',
      [
        queue('remove'),
        {
          ...attachment('queued_command', { prompt: [{ type: 'text', text: 'And this' }] }),
          uuid: undefined,
        },
      ],
    ],
    ['the queue alone', [queue('remove')]],
    ['a user record', [queue('dequeue'), user('And this')]],
  ])('typed mid-turn show once when logged as %s', (_, delivery) => {
    const session = read(...working, ...delivery, say('Both done'));
    expect(shapeOf(session)).toEqual(['prompt step prompt step']);
    expect(entriesOf(session)[2]).toMatchObject({ text: 'And this', delivery: 'steering' });
  });

  it('that waited for the turn’s end start the next', () => {
    const session = read(...working, say('Done'), queue('dequeue'), user('And this'));
    expect(session.turns[1]!.entries).toMatchObject([{ text: 'And this', delivery: 'queued' }]);
  });

  it('may be an image alone', () => {
    expect(entriesOf(read(user([image])))).toMatchObject([
      { text: '', images: [{ media: expect.stringMatching(/\.png$/) }] },
    ]);
  });
});

describe('history', () => {
  it('marks a rewound branch, also from the first prompt', () => {
    const branch = [user('A'), say('a'), user('B'), say('b'), user('C'), say('c')];
    const marks = (parentUuid: string | null) =>
      read(...branch, user('D', { parentUuid })).turns.map((turn) => turn.abandoned ?? false);
    expect(marks('u1')).toEqual([false, true, true, false]);
    expect(marks(null)).toEqual([true, true, true, false]);
  });

  it('supersedes what a compaction replaced, and skips records repeated after it', () => {
    const session = read(
      user('A'),
      say('a'),
      system('compact_boundary', { parentUuid: null, compactMetadata: { preTokens: 900 } }),
      user('So far: a', { isCompactSummary: true }),
      user('A', { uuid: 'u0' }),
      user('B'),
    );
    expect(entriesOf(session).map(({ superseded }) => superseded)).toEqual([
      true,
      true,
      undefined,
      undefined,
    ]);
    expect(entriesOf(session)[2]).toMatchObject({ summary: 'So far: a', tokensBefore: 900 });
  });

  it.each([{ sessionId: 'older' }, { forkedFrom: { sessionId: 'older' } }])(
    'inherits what was copied with %j',
    (mark) => {
      const session = read(user('A', mark), say('a', {}, mark), user('B'), say('b'));
      expect(session).toMatchObject({ sourceId: SESSION, forkedFrom: archiveId('claude-code', 'older') });
      expect(session.turns.map((turn) => turn.inherited)).toEqual([true, undefined]);
      expect(usageOf(session.turns)!.output).toBe(5);
    },
  );

  it('shows pull requests once, teammates’ messages, and what it does not know', () => {
    const link = { type: 'pr-link', prUrl: 'https://example.com/pull/4' };
    const session = read(
      user('Go'),
      link,
      link,
      user('<teammate-message teammate_id="tester">All green</teammate-message>'),
      { type: 'whisper', message: { content: 'Psst' } },
      user([{ type: 'audio' }]),
    );
    expect(entriesOf(session).slice(1)).toMatchObject([
      { kind: 'pull-request', text: link.prUrl },
      { type: 'report', topic: 'agent-message', label: 'tester', text: 'All green' },
      { kind: 'unknown', text: 'Psst' },
      { kind: 'unknown' },
    ]);
    expect(session.unknown).toEqual({ whisper: 1, 'block/audio': 1 });
  });

  it('reads a chain of 20,000 records and a line of 20 MB', { timeout: 60_000 }, () => {
    const chain = Array.from({ length: 10_000 }, () => [user('Again'), say('Yes')]).flat();
    const session = read(chain, run('Bash', { command: 'yes' }, 'y\n'.repeat(7_000_000)));
    expect(session.turns).toHaveLength(10_000);
    expect(callsIn(session)[0]!.output).toHaveLength(14_000_000);
  });
});

const inline = { isSidechain: true };
describeRobustness(
  log([
    user([{ type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>Fix the wick 灯' }, image], {
      gitBranch: 'main',
      version: '2.1.0',
    }),
    system('api_error', { error: { status: 429, error: { error: { message: 'Slow down' } } } }),
    assistant([{ type: 'thinking', thinking: 'Look first' }]),
    run('Read', { file_path: 'a.ts', offset: 1 }, '1\told', { file: { content: 'old', totalLines: 1 } }),
    run('Edit', { file_path: 'a.ts', old_string: 'old', new_string: 'new' }, 'Updated', {
      structuredPatch: [{ oldStart: 1, newStart: 1, lines: ['-old', '+new'] }],
    }),
    run('Write', { file_path: 'b.ts', content: 'b' }, 'Created', { type: 'create' }),
    run('Grep', { pattern: 'new', output_mode: 'content', path: '.' }, 'a.ts:1:new'),
    run('WebSearch', { query: 'wick' }, 'Found', {
      results: [{ content: [{ title: 'Wick', url: 'https://example.com' }] }],
    }),
    run('AskUserQuestion', { questions: [{ question: 'Which?', options: [{ label: 'A' }] }] }, '', {
      answers: { 'Which?': 'A' },
    }),
    run('TaskCreate', { subject: 'Test' }, 'Task #1 created', { task: { id: '1' } }),
    run('TaskUpdate', { taskId: '1', status: 'completed' }, 'Updated'),
    run('Bash', { command: 'make', run_in_background: true }, 'Started', { backgroundTaskId: 'b1' }),
    run('TaskOutput', { task_id: 'b1' }, '', { task: { status: 'completed', output: 'ok', exitCode: 0 } }),
    queue('enqueue', 'Also this'),
    queue('remove'),
    attachment('queued_command', { prompt: 'Also this', commandMode: 'prompt' }),
    use('task', 'Task', { prompt: 'Count', description: 'Count' }),
    user('Count', { ...inline, parentUuid: null }),
    say('Three', {}, inline),
    result('task', 'Three', { agentId: 'a1' }),
    say('Fixed'),
    user('<task-notification><task-id>b1</task-id><summary>Done (exit code 0)</summary></task-notification>'),
    say('Noted'),
    system('compact_boundary', { compactMetadata: { preTokens: 9 } }),
    user('Summary', { isCompactSummary: true }),
    slash('review'),
    run('Bash', { command: 'false' }, 'Exit code 1', 'Error', true),
    user('[Request interrupted by user]'),
    { type: 'pr-link', prUrl: 'https://example.com/pull/1' },
    { type: 'custom-title', customTitle: 'Wick' },
  ]),
  `${SESSION}.jsonl`,
);
