import { describe, expect, it } from 'vitest';
import { callsIn } from '../facts.ts';
import { ask, call, completed, custom, event, item, output, PNG_URL, read } from './logs.ts';

const calls = (...records: object[]) => callsIn(read(ask('Go'), ...records));
const PATCH = '*** Begin Patch\n*** Update File: a.ts\n@@\n-old\n+new\n*** End Patch';

describe('commands', () => {
  it.each([
    ['{"output":"boom","metadata":{"exit_code":2}}', { status: 'ok', output: 'boom', card: { exitCode: 2 } }],
    [
      'Exit code: 0\nWall time: 1 seconds\nOutput:\nExit code: 9',
      { output: 'Exit code: 9', card: { exitCode: 0 } },
    ],
    [
      'Command: echo "\nOutput:\n"\nChunk ID: 1\nProcess exited with code 3\nOutput:\nx',
      { output: 'x', card: { exitCode: 3 } },
    ],
    ['Exit code: 0\nOutput:\na…12 tokens truncated…z', { truncated: true }],
    ['exec command rejected by user', { status: 'denied', approval: { outcome: 'denied' } }],
    ['aborted by user after 2.1s', { status: 'interrupted' }],
    ['failed to parse function arguments: missing field', { status: 'failed' }],
    ['plain', { status: 'ok', card: { exitCode: undefined } }],
  ])('%j', (text, expected) =>
    expect(calls(call('a', 'shell_command', { command: 'make' }), output('a', text))).toMatchObject([
      expected,
    ]),
  );

  it.each([
    [['bash', '-lc', 'ls | wc'], 'ls | wc'],
    [['powershell.exe', '-NoProfile', '-Command', 'dir'], 'dir'],
    [['grep', '-c', "it's here"], `grep -c 'it'\\''s here'`],
  ])('show %j as typed', (command, shown) =>
    expect(calls(call('a', 'shell', { command }))[0]!.card).toMatchObject({ command: shown }),
  );

  it('that keep running are tied to what follows them up', () => {
    const found = calls(
      call('a', 'exec_command', { cmd: 'make' }),
      output('a', 'Process running with session ID 7\nOutput:\n'),
      call('b', 'write_stdin', { session_id: 7, chars: 'y\n' }),
      output('b', 'Process exited with code 1\nOutput:\n'),
    );
    expect(found.map(({ card }) => card)).toMatchObject([
      { job: '7', running: true, exitCode: undefined },
      { command: 'make', job: '7', followUp: 'input', stdin: 'y\n', exitCode: 1 },
    ]);
  });

  it('merge an event that precedes the call, and keep its whole output', () => {
    const end = event('exec_command_end', {
      call_id: 'a',
      exit_code: 1,
      aggregated_output: 'a b z',
      parsed_cmd: [{ type: 'read', name: 'a.ts' }],
    });
    const found = calls(
      end,
      call('a', 'exec_command', { cmd: 'cat a.ts' }),
      output('a', 'Exit code: 1\nOutput:\na…1 tokens truncated…z'),
    );
    expect(found).toMatchObject([
      { output: 'a b z', truncated: undefined, card: { exitCode: 1, description: 'Read a.ts' } },
    ]);
  });
});

describe('patches', () => {
  it.each([
    [custom('a', 'apply_patch', PATCH), 'a.ts'],
    [call('a', 'shell', { command: ['apply_patch', PATCH], workdir: '/srv/app' }), '/srv/app/a.ts'],
    [call('a', 'exec_command', { cmd: `apply_patch <<'EOF'\n${PATCH}\nEOF\n` }), 'a.ts'],
  ])('are edits however they are sent (%#)', (record, path) => {
    expect(calls(record)[0]!.card).toMatchObject({
      kind: 'edit',
      changes: [{ path, hunks: [{ text: '-old\n+new' }] }],
    });
  });

  it('fail by their event or exit code', () => {
    const found = calls(
      custom('a', 'apply_patch', PATCH),
      event('patch_apply_end', { call_id: 'a', success: false }),
      output('a', 'No such file'),
      custom('b', 'apply_patch', PATCH),
      output('b', '{"output":"Denied","metadata":{"exit_code":1}}'),
    );
    expect(found).toMatchObject([
      { status: 'failed', output: 'No such file' },
      { status: 'failed', output: 'Denied' },
    ]);
  });
});

it('nests what a script did under it', () => {
  const [script] = calls(
    custom('a', 'exec', 'run()'),
    completed('CommandExecution', {
      id: '1',
      command: ['sh', '-c', 'make'],
      cwd: 'file:///C:/my%20app',
      exit_code: 2,
    }),
    completed('FileChange', {
      id: '2',
      changes: { 'a.ts': { type: 'update', unified_diff: '@@ -3 +3 @@\n-a\n+b\n', move_path: 'b.ts' } },
    }),
    completed('McpToolCall', {
      id: '3',
      server: 'docs',
      tool: 'find',
      status: 'failed',
      error: { message: 'Down' },
    }),
    output('a', [{ text: 'Script completed\nWall time 1 seconds\nOutput:\n' }, { text: 'Done' }]),
  );
  expect(script).toMatchObject({
    status: 'ok',
    output: 'Done',
    nested: [
      { number: 1, card: { command: 'make', cwd: 'C:/my app', exitCode: 2 } },
      { number: 2, card: { changes: [{ movedTo: 'b.ts', hunks: [{ oldStart: 3, text: '-a\n+b' }] }] } },
      { number: 3, tool: 'mcp__docs__find', status: 'failed', output: 'Down' },
    ],
  });
});

it.each([{ Err: 'Down' }, { Ok: { isError: true, content: [{ text: 'Down' }] } }])(
  'fails an MCP call on %j',
  (result) => {
    const found = calls(
      call('a', 'docs__find', {}),
      event('mcp_tool_call_end', { call_id: 'a', result }),
      output('a', 'Down'),
    );
    expect(found).toMatchObject([{ status: 'failed', output: 'Down' }]);
  },
);

it('reads questions, images, tool searches and arguments that are not JSON', () => {
  const found = calls(
    call('a', 'request_user_input', { questions: [{ id: 'q', question: 'Which?' }] }),
    output('a', '{"answers":{"q":{"answers":["A"]}}}'),
    call('b', 'view_image', { path: 'a.png' }),
    output('b', [{ type: 'input_image', image_url: PNG_URL }]),
    item('image_generation_call', { result: PNG_URL.split(',')[1] }),
    item('tool_search_call', { call_id: 'c', arguments: { query: 'docs' } }),
    item('tool_search_output', { call_id: 'c', tools: [{ name: 'docs__find' }] }),
    item('function_call', { call_id: 'd', name: 'shell', arguments: '{"command": [' }),
    event('turn_aborted'),
  );
  const images = [{ media: expect.any(String) }];
  expect(found).toMatchObject([
    { card: { questions: [{ answers: ['A'] }] } },
    { card: { kind: 'read' }, images },
    { status: 'ok', images },
    { tool: 'tool_search', output: 'docs__find' },
    { status: 'interrupted', input: '{"command": [', card: { kind: 'generic' } },
  ]);
});
