import { describe, expect, it } from 'vitest';
import { assistant, call, callsIn, event, request, result, tool } from './logs.ts';

const bash = (output: string, args = {}) => tool('bash', { command: 'make', ...args }, output);
const SPILL = '\n\n(Omitted 900 bytes. Full formatted result stored at: /tmp/x. Use read.)';

describe('shell results', () => {
  it.each([
    ['ok', { exitCode: 0 }, 'ok'],
    ['(no output)', { exitCode: 0 }, ''],
    ['a\n[stderr]\nb\n[exit code: 2]', { exitCode: 2 }, 'a\nb'],
    ['[exit code: 7]\n', { exitCode: 0 }, '[exit code: 7]\n'],
    ['[exit code: 7]\n[exit code: 1]', { exitCode: 1 }, '[exit code: 7]'],
    ['a\n[timed out after 5ms]\n[killed by signal: SIGTERM]', { timedOut: true, signal: 'SIGTERM' }, 'a'],
    ['a\n[stopped: by the user]', {}, 'a\n[stopped: by the user]'],
    ['a\n[sandbox: denied]\n[exit code: 1]', { exitCode: 1 }, 'a\n[sandbox: denied]'],
    ['a\n[shell exited: code 4]', { exitCode: 4 }, 'a'],
    ['a\n[still running after 9ms; moved to background job bash-2]', { running: true, job: 'bash-2' }, 'a'],
  ])('%j', (text, ending, output) => {
    const [shell] = callsIn(bash(text));
    expect(shell!.card).toEqual({ kind: 'shell', command: 'make', ...ending });
    expect(shell).toMatchObject({ status: 'ok', output });
  });

  it.each([`a\n[exit code: 3]${SPILL}`, 'a\n[output truncated; full output: /tmp/x]\n[exit code: 3]'])(
    'finds the exit code of cut output: %j',
    (text) => expect(callsIn(bash(text))).toMatchObject([{ truncated: true, card: { exitCode: 3 } }]),
  );

  it('does not take a notice that the command printed for its own', () => {
    const printed = '[still running after 9ms; moved to background job bash-2]\nmore';
    expect(callsIn(bash(`${printed}\n[exit code: 1]`))).toMatchObject([
      { output: printed, card: { exitCode: 1 } },
    ]);
  });

  it('ties a job to its follow-ups, also when its id is used again', () => {
    const start = (command: string) =>
      bash('started background job bash-1', { command, run_in_background: true });
    const poll = (status: string) => tool('job_output', { job_id: 'bash-1' }, `log\n[status: ${status}]`);
    const stop = tool('job_kill', { job_id: 'bash-1' }, 'requested');
    const calls = callsIn(start('a'), poll('running'), stop, start('b'), poll('completed, exit code: 1'));
    expect(calls.map(({ card }) => card)).toMatchObject([
      { command: 'a', job: 'bash-1', running: true },
      { command: 'a', job: 'bash-1', followUp: 'poll', running: true },
      { command: 'a', job: 'bash-1', followUp: 'stop' },
      { command: 'b', job: 'bash-1 (2)' },
      { command: 'b', job: 'bash-1 (2)', followUp: 'poll', exitCode: 1 },
    ]);
  });
});

describe('cards', () => {
  it('takes the numbers off a read', () => {
    const listing =
      '<path>a</path>\n<content>\n7: x\n8: 9: y\n\n(Showing lines 7-8 of 30. More.)\n</content>';
    expect(callsIn(tool('read', { file_path: 'a' }, listing))).toMatchObject([
      { output: 'x\n9: y', card: { kind: 'read', path: 'a', startLine: 7, totalLines: 30 } },
    ]);
  });

  it('prefers the recorded diff of an edit to its arguments', () => {
    const meta = { diffs: [{ path: 'a', oldText: 'x\nb', newText: 'x\nc' }] };
    const [edit] = callsIn(tool('edit', { file_path: 'a', old_string: 'b', new_string: 'c' }, '', { meta }));
    expect(edit!.card).toMatchObject({ changes: [{ path: 'a', hunks: [{ text: ' x\n-b\n+c' }] }] });
  });

  it('leaves out the files that a stopped patch did not reach', () => {
    const input = '*** Begin Patch\n*** Add File: one.ts\n+1\n*** Add File: two.ts\n+2\n*** End Patch';
    const [patch] = callsIn(
      tool('apply_patch', { input }, 'A /work/shop/one.ts', { meta: { stopped: true } }),
    );
    expect(patch!.card).toMatchObject({ changes: [{ path: 'one.ts', action: 'add' }] });
  });

  it('resolves a relative path after the working folder has changed', () => {
    const move = event('working-directory/change', { cwd: '/work/other' });
    const [write] = callsIn([
      move,
      ...tool('str_replace_editor', { command: 'create', path: 'a', file_text: 'x' }, ''),
    ]);
    expect(write!.card).toMatchObject({ kind: 'write', path: '/work/other/a', content: 'x' });
  });

  it('gives each question its chosen and typed answers', () => {
    const questions = [
      { id: 'a', question: 'Which?' },
      { id: 'b', question: 'When?' },
    ];
    const reply = JSON.stringify({ answers: [{ id: 'b', selected: ['Now'], custom: 'or later' }] });
    expect(callsIn(tool('ask_user_question', { questions }, reply))[0]!.card).toMatchObject({
      questions: [{ answers: undefined }, { answers: ['Now', 'or later'] }],
    });
  });

  it('takes a rejected plan for a refusal', () => {
    expect(
      callsIn(tool('exit_plan_mode', { plan: 'P' }, 'Error: keep planning', { isError: true })),
    ).toMatchObject([{ status: 'denied', card: { approved: false } }]);
  });
});

describe('pairing', () => {
  it('goes by order when ids are empty', () => {
    const requests = assistant([request('', 'a', {}), request('', 'b', {})]);
    const calls = callsIn([requests, call('', 'a', {}), call('', 'b', {}), result('', '1'), result('', '2')]);
    expect(calls.map(({ number, tool, output }) => [number, tool, output])).toEqual([
      [1, 'a', '1'],
      [2, 'b', '2'],
    ]);
  });

  it('tells a call that never started from one without a result', () => {
    const requests = assistant([request('1', 'a', {}), request('2', 'b', {})]);
    expect(callsIn([requests, call('1', 'a', {})]).map(({ status }) => status)).toEqual([
      'missing',
      'skipped',
    ]);
  });

  it('lets a real result replace the guess made after a crash', () => {
    const guess = tool('a', {}, 'unknown', { isError: true, error: { code: 'TOOL_OUTCOME_UNKNOWN' } });
    expect(callsIn(guess)).toMatchObject([{ status: 'interrupted', endedAt: undefined }]);
    expect(callsIn([...guess, result('c1', 'real')])).toMatchObject([{ status: 'ok', output: 'real' }]);
  });

  it('records the approval of a call nested in a script', () => {
    const ids = {
      rootCallId: 'c1',
      parentCallId: 'c1',
      subCallId: 'n1',
      name: 'bash',
      arguments: { command: 'rm' },
    };
    const between = [
      event('tool/ptc-dispatch-start', ids),
      event('approval/asked', { id: 'a', toolName: 'bash', callId: 'n1', reason: 'Risky' }),
      event('approval/decided', { id: 'a', outcome: 'rejected' }),
      event('tool/ptc-dispatch', { ...ids, content: [], isError: true }),
    ];
    expect(callsIn(tool('run_code', { code: 'x' }, '', { between }))).toMatchObject([
      { status: 'ok', nested: [{ status: 'denied', approval: { outcome: 'denied', reason: 'Risky' } }] },
    ]);
  });
});
