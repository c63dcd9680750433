import { describe, expect, it } from 'vitest';
import { callsIn, entriesOf } from '../facts.ts';
import { image, read, result, run, use, user } from './logs.ts';

const calls = (...records: object[]) => callsIn(read(user('Go'), ...records));
const REFUSAL = "The user doesn't want to proceed with this tool use.";

describe('commands', () => {
  it.each([
    ['fine', {}, false, { status: 'ok', output: 'fine', card: { exitCode: 0 } }],
    ['Exit code 2\nboom', {}, true, { status: 'ok', output: 'boom', card: { exitCode: 2 } }],
    ['Exit code 2\nonly printed', {}, false, { card: { exitCode: 0 } }],
    ['boom', {}, true, { status: 'failed', output: 'boom' }],
    ['Exit code 143\nCommand timed out after 2m', {}, true, { card: { timedOut: true } }],
    ['<tool_use_error>Blocked</tool_use_error>', {}, true, { status: 'denied', output: 'Blocked' }],
    [`${REFUSAL} the user said:\nuse pnpm`, {}, true, { status: 'denied', approval: { reason: 'use pnpm' } }],
    ['This command requires approval', {}, true, { status: 'denied', approval: { outcome: 'denied' } }],
    ['a\n\n... [9 lines truncated] ...\n\nz', {}, false, { truncated: true }],
    ['ok\n<system-reminder>Mind</system-reminder>\n', {}, false, { output: 'ok' }],
  ])('%j', (text, details, isError, expected) => {
    expect(calls(run('Bash', { command: 'make' }, text, details, isError))).toMatchObject([expected]);
  });

  it.each([
    { interrupted: true },
    { backgroundTaskId: 'b' },
    { returnCodeInterpretation: 'No matches found' },
  ])('have no exit code with %j', (details) =>
    expect(calls(run('Bash', { command: 'make' }, '', details))[0]!.card).not.toHaveProperty('exitCode'),
  );

  it('in the background are tied to their polls and their notification', () => {
    const notice =
      '<task-notification><task-id>b1</task-id><summary>"make" failed with exit code 3</summary></task-notification>';
    const session = read(
      user('Go'),
      run('Bash', { command: 'make' }, 'Command running in background with ID: b1'),
      run(
        'BashOutput',
        { bash_id: 'b1' },
        '<status>running</status>\n<stdout>\n<exit_code>0</exit_code>\n</stdout>',
      ),
      run('TaskOutput', { task_id: 'b1' }, '', { task: { status: 'failed', exitCode: 3, output: 'boom' } }),
      user(notice),
    );
    expect(callsIn(session)).toMatchObject([
      { card: { job: 'b1', running: true, exitCode: 3 } },
      { card: { command: 'make', job: 'b1', followUp: 'poll', running: true, exitCode: undefined } },
      { card: { followUp: 'poll', exitCode: 3 }, output: 'boom' },
    ]);
    expect(entriesOf(session).at(-1)).toMatchObject({
      type: 'report',
      text: '"make" failed with exit code 3',
    });
  });
});

describe('cards without structured results', () => {
  const question = { question: 'Which?', options: [{ label: 'A' }, { label: 'B' }] };
  it.each([
    [
      'Read',
      { file_path: 'a' },
      '     7→one\n     8→2\ttwo',
      { output: 'one\n2\ttwo', card: { startLine: 7 } },
    ],
    ['Read', { file_path: 'a.png' }, [image], { images: [{ media: expect.any(String) }] }],
    [
      'Edit',
      { file_path: 'a', old_string: 'x\ny', new_string: 'x\nz' },
      'Done',
      { card: { changes: [{ hunks: [{ text: ' x\n-y\n+z' }] }] } },
    ],
    [
      'Write',
      { file_path: 'a', content: 'x' },
      'The file a has been updated.',
      { card: { overwrote: true } },
    ],
    [
      'Grep',
      { pattern: 'x', output_mode: 'content' },
      'C:\\a.ts:3:x:4:y',
      { card: { hits: [{ path: 'C:\\a.ts', line: 3, text: 'x:4:y' }] } },
    ],
    [
      'Grep',
      { pattern: 'x', path: 'a', output_mode: 'content' },
      '3:x',
      { card: { hits: [{ path: 'a', line: 3 }] } },
    ],
    [
      'Grep',
      { pattern: 'x', output_mode: 'content', '-A': 1 },
      'a:3:x\na-4-y',
      { card: { hits: undefined } },
    ],
    [
      'WebSearch',
      { query: 'q' },
      'Links: [{"title":"T","url":"https://example.com"}]\n\nSo',
      { output: 'So', card: { results: [{ title: 'T' }] } },
    ],
    [
      'AskUserQuestion',
      { questions: [question] },
      'Answered: "Which?"="A, B". You can now go on.',
      { card: { questions: [{ answers: ['A', 'B'] }] } },
    ],
    ['mcp__docs__find', { query: 'q' }, 'Found', { output: 'Found', card: { kind: 'generic', target: 'q' } }],
  ])('%s (%#)', (tool, input, content, expected) =>
    expect(calls(run(tool, input, content))).toMatchObject([expected]),
  );
});

it('keeps an edit’s patch, but not the file it was made in', () => {
  const structuredPatch = [{ oldStart: 4, newStart: 4, lines: ['-a', '\\ No newline at end of file', '+b'] }];
  const [call] = calls(
    run('Edit', { file_path: 'a' }, 'Snippet: private', { structuredPatch, originalFile: 'private' }),
  );
  expect(call!.card).toMatchObject({ changes: [{ hunks: [{ oldStart: 4, text: '-a\n+b' }] }] });
  expect(JSON.stringify(call)).not.toContain('private');
});

it('marks a refused plan', () => {
  expect(calls(run('ExitPlanMode', { plan: '# P' }, REFUSAL, '', true))).toMatchObject([
    { status: 'denied', card: { plan: '# P', approved: false } },
  ]);
});

it('gives the whole task list after each change', () => {
  const lists = calls(
    run('TaskCreate', { subject: 'A' }, 'Task #4 created'),
    run('TaskCreate', { subject: 'B' }, '', { task: { id: '5' } }),
    run('TaskUpdate', { taskId: '5', status: 'in_progress' }, ''),
    run('TaskUpdate', { taskId: '5', subject: 'C' }, ''),
    run('TaskUpdate', { taskId: '4', status: 'deleted' }, ''),
  ).map(
    ({ card }) => card.kind === 'todo' && card.items.map(({ text, status }) => `${text} ${status}`).join(),
  );
  expect(lists).toEqual([
    'A pending',
    'A pending,B pending',
    'A pending,B active',
    'A pending,C active',
    'C active',
  ]);
});

it('pairs a result that was logged before its call, and tells missing from interrupted', () => {
  const found = calls(
    result('a', 'early'),
    use('a', 'X', {}),
    use('b', 'X', {}),
    user('Next'),
    use('c', 'X', {}),
    user('[Request interrupted by user]'),
  );
  expect(found).toMatchObject([
    { status: 'ok', output: 'early' },
    { status: 'missing' },
    { status: 'interrupted' },
  ]);
});

it('a command records its folder once the shell has left the first one', () => {
  const inWeb = run('Bash', { command: 'npm test' }, 'ok').map((record) => ({
    ...record,
    cwd: '/srv/lamp/web',
  }));
  expect(calls(run('Bash', { command: 'cd web' }, ''), inWeb).map((call) => (call.card as any).cwd)).toEqual([
    undefined,
    '/srv/lamp/web',
  ]);
});
