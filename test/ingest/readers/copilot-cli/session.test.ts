import { expect, it } from 'vitest';
import { usageOf } from '../../../../src/model/stats.ts';
import { imported } from '../../../archive/import/archive.ts';
import { callsIn, entriesOf } from '../facts.ts';
import { anImage, dateOf, PNG, sessionsOf } from '../fixtures.ts';
import { describeRobustness, readSource, writeFiles } from '../robustness.ts';
import { event, log, reply, tool, usage, user } from './logs.ts';

const read = (events: object[]) => sessionsOf(log(events))[0]!;
const refusal = event('permission.completed', {
  toolCallId: 'c1',
  result: { kind: 'denied-interactively-by-user', feedback: 'Not now' },
});
const asset = event('session.binary_asset', { assetId: 'a', data: PNG });
const sql = (query: string) => tool('sql', { query }, '');

const CALLS: [string, object[], object][] = [
  [
    'an exit code',
    tool('bash', { command: 'x' }, 'no\n<shellId: 0 completed with exit code 2>'),
    { output: 'no', card: { exitCode: 2 } },
  ],
  [
    'an older exit code',
    tool('bash', { command: 'x' }, '<exited with exit code 0>'),
    { output: '', card: { exitCode: 0 } },
  ],
  [
    'a refusal',
    tool('bash', { command: 'x' }, '', { success: false }, [refusal]),
    { status: 'denied', approval: { reason: 'Not now' } },
  ],
  [
    'a patch',
    tool('apply_patch', '*** Begin Patch\n*** Add File: a\n+x\n*** End Patch', ''),
    { card: { changes: [{ path: 'a', action: 'add' }] } },
  ],
  [
    'an older view',
    tool('str_replace_editor', { command: 'view', path: 'a' }, '1. x\n2. y'),
    { output: 'x\ny', card: { kind: 'read' } },
  ],
  [
    'an image',
    tool(
      'view',
      { path: 'a' },
      '',
      { result: { binaryResultsForLlm: [{ mimeType: 'image/png', assetId: 'a' }] } },
      [asset],
    ),
    { images: anImage },
  ],
  [
    'an answer',
    tool('ask_user', { question: 'Which?' }, 'User selected: This'),
    { card: { questions: [{ answers: ['This'] }] } },
  ],
  [
    'a checklist',
    tool('update_todo', { todos: '- [x] One\n- [ ] Two' }, ''),
    { card: { items: [{ status: 'done' }, { text: 'Two' }] } },
  ],
];

it.each(CALLS)('reads %s', (_, events, expected) => {
  expect(callsIn(read([user('Go'), ...events]))).toMatchObject([expected]);
});

it('follows a background command', () => {
  const session = read([
    user('Go'),
    ...tool('bash', { command: 'make' }, '<command started in background with shellId: j1>'),
    ...tool('read_bash', { shellId: 'j1' }, 'no\n<shellId: j1 completed with exit code 4>'),
  ]);
  expect(callsIn(session)).toMatchObject([
    { card: { running: true, job: 'j1' } },
    { card: { command: 'make', followUp: 'poll', exitCode: 4 } },
  ]);
});

const todos = [
  "INSERT INTO todos (id, title) VALUES ('a', 'It''s; (one)'), ('b', 'Two');\nINSERT INTO todo_deps VALUES ('b', 'a')",
  "UPDATE todos SET status = 'done', updated_at = datetime('now') WHERE id = 'a'; update todos set status='in_progress' where id in ('b')",
  "DELETE FROM todos WHERE status != 'done'",
  "UPDATE todos SET status = 'pending' WHERE title LIKE 'I%'",
  "INSERT INTO todos (id, title) VALUES ('c', 'Three')",
].flatMap(sql);

it('follows the todo table, and shows no list once it has lost track', () => {
  const lists = callsIn(read([user('Go'), ...todos])).map(({ card }) =>
    card.kind === 'todo' ? card.items.map(({ text, status }) => `${text} ${status}`).join() : card.kind,
  );
  expect(lists).toEqual([
    "It's; (one) pending,Two pending",
    "It's; (one) done,Two active",
    "It's; (one) done",
    'generic',
    'generic',
  ]);
});

it('counts the closing totals of older versions once', () => {
  const totals = (times: number) =>
    event('session.shutdown', {
      modelMetrics: {
        test: { usage: { inputTokens: 100 * times, outputTokens: 5 * times, cacheReadTokens: 60 * times } },
      },
    });
  const turn = [user('Go'), event('assistant.message', { content: 'Done', outputTokens: 5 })];
  expect(usageOf(read([...turn, totals(1), ...turn, totals(2)]).turns)).toEqual({
    input: 80,
    output: 10,
    cacheRead: 120,
    cacheWrite: 0,
  });
  expect(usageOf(read([user('Go'), ...reply('Done'), totals(1)]).turns)).toEqual({
    input: 10,
    output: 5,
    cacheRead: 60,
    cacheWrite: 30,
  });
});

const mixed = [
  user('Go', { attachments: [{ mimeType: 'image/png', data: PNG }, { displayName: 'a.js' }] }),
  user('Faster', { delivery: 'steering' }),
  user('Steps', { source: 'skill-ship' }),
  event('abort'),
  event('tool.user_requested', { toolCallId: 'u', arguments: { command: 'ls' } }),
  event('tool.execution_complete', {
    toolCallId: 'u',
    success: true,
    result: { content: 'a\n<exited with exit code 1>' },
  }),
  event('session.compaction_complete', { summaryContent: 'So far', compactionTokensUsed: usage }),
];

it('tells what was typed from what was added', () => {
  const session = read(mixed);
  expect(session.turns).toMatchObject([{ end: 'interrupted' }]);
  expect(entriesOf(session)).toMatchObject([
    { images: anImage, files: ['a.js'] },
    { delivery: 'steering' },
    { topic: 'skill', label: 'ship' },
    { type: 'command', output: 'a', exitCode: 1 },
    { summary: 'So far' },
  ]);
});

it.each([
  ['Tidy the shop', 'Tidy the shop'],
  ['Use the key abc...', undefined],
])('takes the name %s as the title unless it is a cut prompt', (name, title) => {
  const files = {
    'events.jsonl': log([user('Use the key abcdef')]),
    'workspace.yaml': `id: s\nname: ${name}\n`,
  };
  expect(readSource(writeFiles(files)).sessions[0]!.title).toBe(title);
});

it('keeps the turns that a rewind deletes, marked, whichever copy comes last', async () => {
  const first = [user('One'), ...reply('1')];
  const before = { 'events.jsonl': log([...first, user('Two'), ...reply('2')]) };
  const rewind = { ...event('session.info', { infoType: 'rewind' }), id: 'r', timestamp: dateOf(50) };
  const archive = await imported(before);
  for (const logs of [{ 'events.jsonl': log([...first, rewind]) }, before]) {
    await archive.import(logs);
    expect(archive.session().turns.map(({ abandoned }) => abandoned)).toEqual([undefined, true]);
  }
});

const child = [event('subagent.started', { toolCallId: 'c1' }), user('Look'), ...reply('Seen')].map(
  (record) => ({ ...record, agentId: 'a1' }),
);

describeRobustness(
  log([
    ...mixed,
    user('Go'),
    ...tool('task', { prompt: 'Look' }, 'Seen', {}, child),
    ...todos,
    ...CALLS.flatMap(([, events]) => events),
  ]),
  'events.jsonl',
);
