import { hash } from 'node:crypto';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { usageOf } from '../../../../src/model/stats.ts';
import { callsIn, entriesOf, shapeOf } from '../facts.ts';
import { anImage, PNG, sessionsOf } from '../fixtures.ts';
import { describeRobustness, readSource, writeFiles } from '../robustness.ts';
import { log, reply, tool, user } from './logs.ts';

const read = (records: object[], header = {}) => sessionsOf(log(records, header))[0]!;
const shell = (output: string, more = {}) => tool('run_shell_command', { command: 'x' }, output, more);
const image = { inlineData: { mimeType: 'image/png', data: PNG } };
const older =
  'Command: x\nDirectory: (root)\nOutput: (empty)\nError: (none)\nExit Code: 0\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 7';

const CALLS: [string, object, object][] = [
  [
    'an exit code',
    shell('<untrusted_context>\nOutput: no\nExit Code: 2\nProcess Group PGID: 7\n</untrusted_context>'),
    { status: 'ok', output: 'no', card: { exitCode: 2 } },
  ],
  [
    'a cut output',
    shell(
      'Output too large. Showing first 8\n<untrusted_context>\nOutput: 1\nExit Code: 3\n</untrusted_context>',
    ),
    { truncated: true, card: { exitCode: 3 } },
  ],
  ['an older command', shell(older), { output: '', card: { exitCode: 0, signal: undefined } }],
  [
    'a background command',
    shell('Command moved to background (PID: 7). Output hidden.'),
    { card: { running: true, job: '7' } },
  ],
  [
    'a refusal',
    shell('[Operation Cancelled] Reason: User denied execution.', { status: 'cancelled' }),
    { status: 'denied' },
  ],
  ['a denial', shell('Tool execution denied by policy.', { status: 'error' }), { status: 'denied' }],
  [
    'an interrupt',
    shell('[Operation Cancelled] Reason: Aborted', { status: 'cancelled' }),
    { status: 'interrupted' },
  ],
  [
    'an overwritten file',
    tool('write_file', { file_path: 'a', content: 'y' }, '', {
      resultDisplay: { isNewFile: false, fileDiff: '@@ -1 +1 @@\n-x\n+y' },
    }),
    { card: { overwrote: true, hunks: [{ text: '-x\n+y' }] } },
  ],
  [
    'a search',
    tool('grep_search', { pattern: 'x' }, 'Found 1 match for pattern "x":\n---\nFile: a.js\nL3: x\n---'),
    { card: { hits: [{ path: 'a.js', line: 3, text: 'x' }] } },
  ],
  ['an image', tool('read_file', { file_path: 'a.png' }, '', { result: [image] }), { images: anImage }],
  [
    'an answer',
    tool('ask_user', { questions: [{ question: 'Which?' }] }, '{"answers":{"0":"This"}}'),
    { card: { questions: [{ answers: ['This'] }] } },
  ],
];

it.each(CALLS)('reads %s', (_, record, expected) => {
  expect(callsIn(read([user('Go'), record]))).toMatchObject([expected]);
});

it('counts a repeated message once, with cached tokens apart and thoughts as output', () => {
  const { turns } = read([user('Go'), reply('Hi', { id: 'r' }), reply('Hi', { id: 'r' })]);
  expect(usageOf(turns)).toEqual({ input: 40, output: 7, cacheRead: 60, cacheWrite: 0 });
});

const copy = (text: string) => ({ type: 'gemini', content: [{ text }] });
const chat = [user('One'), reply('1'), user('Two'), reply('2')];
const removal = { $patch: { removeIds: ['s-1', 's-2', 's-3', 's-4'] } };
const compaction = [
  user('<state_snapshot>So far</state_snapshot>'),
  copy('Got it. Thanks for the additional context!'),
  user('Two'),
  copy('2'),
  removal,
];

it('keeps the originals of what a compaction copies', () => {
  const session = read([...chat, compaction, user('Two')]);
  expect(shapeOf(session)).toEqual(['prompt step', 'prompt step compaction', 'prompt']);
  expect(entriesOf(session).filter(({ superseded }) => superseded)).toEqual(session.turns[0]!.entries);
});

it.each([
  ['a patch', [user('One'), copy('1'), user('Two'), copy('2'), removal]],
  ['a new list', { $set: { messages: [user('One', { id: 'a' }), { ...copy('1'), id: 'b' }] } }],
])('drops the copies in a context rebuilt with %s', (_, rebuilt) => {
  expect(read([...chat, rebuilt]).turns).toEqual(read(chat).turns);
});

it('marks rewound turns, but not for the rewind that a resume writes', () => {
  const { turns } = read([
    ...chat,
    { $rewindTo: 's-3' },
    user('Three'),
    { type: 'info', content: '' },
    { $rewindTo: 's-6' },
  ]);
  expect(turns.map(({ abandoned }) => abandoned)).toEqual([undefined, true, undefined]);
});

it('tells what was typed from what was added', () => {
  const parts = ['See @a.js', '\n--- Content from referenced files ---', '\nContent from @a.js:\n', 'code'];
  const ran =
    'I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\na\n```';
  const session = read([
    user([...parts.map((text) => ({ text })), image]),
    user('<hook_context>Mind</hook_context>'),
    user(ran),
  ]);
  expect(entriesOf(session)).toMatchObject([
    { type: 'prompt', text: 'See @a.js', images: anImage },
    { topic: 'file', label: 'a.js' },
    { topic: 'hook', text: 'Mind' },
    { type: 'command', text: 'ls', output: 'a' },
  ]);
});

it('reads the single document of older versions, and finds its folder by the hash', () => {
  const messages = [
    user('Go'),
    tool('read_file', { absolute_path: '/work/shop/src/a.js' }, 'x'),
    reply('Done'),
  ];
  const document = JSON.stringify(
    { sessionId: 's', projectHash: hash('sha256', '/work/shop'), messages },
    null,
    2,
  );
  expect(sessionsOf(document, 'session.json')).toMatchObject([
    { cwd: '/work/shop', turns: [{ end: 'completed' }] },
  ]);
  expect(readSource(writeFiles({ 'session.json': document.slice(0, -9) })).problems).toMatchObject([
    { severity: 'damage' },
  ]);
});

it('finds the subagents of a log named alone, and nothing else in a home', () => {
  const folder = writeFiles({
    '.gemini/tmp/shop/.project_root': '/work/shop\n',
    '.gemini/tmp/shop/chats/main.jsonl': log(chat),
    '.gemini/tmp/shop/chats/s/child.jsonl': log(chat, { sessionId: 'child', kind: 'subagent' }),
    '.gemini/tmp/shop/tool-outputs/printed.jsonl': log(chat, { sessionId: 'printed' }),
    '.gemini/history/other.jsonl': log(chat, { sessionId: 'other' }),
  });
  const { sessions } = readSource(join(folder, '.gemini/tmp/shop/chats/main.jsonl'));
  expect(sessions).toMatchObject([{ cwd: '/work/shop' }, { cwd: '/work/shop', parent: sessions[0]!.id }]);
  expect(readSource(folder).sessions).toEqual(sessions);
});

describeRobustness(
  log([...chat, compaction, user('Go'), ...CALLS.map(([, record]) => record), { $rewindTo: 's-9' }]),
  'gemini.jsonl',
);
