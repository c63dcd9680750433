import { join } from 'node:path';
import { expect, it } from 'vitest';
import { localSources } from '../../../../src/ingest/readers/index.ts';
import { usageOf } from '../../../../src/model/stats.ts';
import { archiveId } from '../../../../src/system/id.ts';
import { callsIn, entriesOf, shapeOf } from '../facts.ts';
import { anImage, dateOf, PNG, sessionsOf, timeOf } from '../fixtures.ts';
import { describeRobustness, writeFiles } from '../robustness.ts';
import { log, message, reply, text, tool, usage, user } from './logs.ts';

const read = (entries: object[], header = {}) => sessionsOf(log(entries, header))[0]!;
const failed = { isError: true };
const patch = '--- a\n+++ a\n@@ -4,1 +4,1 @@\n-x\n+y\n';
const nestedCalls = { calls: [{ name: 'bash', arguments: { command: 'ls' }, status: 'ok' }] };

const CALLS: [string, object[], object][] = [
  [
    'an exit code',
    tool('bash', { command: 'x' }, 'no\n\nCommand exited with code 2', failed),
    { status: 'ok', output: 'no', card: { exitCode: 2 } },
  ],
  [
    'a quoted exit code',
    tool('bash', { command: 'x' }, 'Command exited with code 2'),
    { card: { exitCode: 0 } },
  ],
  [
    'a timeout',
    tool('bash', { command: 'x' }, 'Command timed out after 1 seconds', failed),
    { status: 'failed', card: { timedOut: true } },
  ],
  [
    'an interrupt',
    tool('bash', { command: 'x' }, 'hi\n\nCommand aborted', failed),
    { status: 'interrupted', output: 'hi' },
  ],
  ['a denial', tool('bash', { command: 'x' }, 'Tool execution was blocked', failed), { status: 'denied' }],
  [
    'an edit',
    tool('edit', { path: 'a', edits: [{ oldText: 'x', newText: 'y' }] }, '', { details: { patch } }),
    { card: { changes: [{ hunks: [{ oldStart: 4, text: '-x\n+y' }] }] } },
  ],
  [
    'an older edit',
    tool('edit', { path: 'a', oldText: 'x', newText: 'y' }, ''),
    { card: { changes: [{ hunks: [{ text: '-x\n+y' }] }] } },
  ],
  ['a search', tool('grep', { pattern: 'x' }, 'a.js:3: x'), { card: { hits: [{ path: 'a.js', line: 3 }] } }],
  [
    'an image',
    tool('read', { path: 'a.png' }, '', { content: [{ type: 'image', data: PNG }] }),
    { images: anImage },
  ],
  [
    'a script',
    tool('codemode', { code: 'x' }, '', { nestedCalls }),
    { card: { kind: 'script' }, nested: [{ card: { command: 'ls', exitCode: 0 } }] },
  ],
];

it.each(CALLS)('reads %s', (_, entries, expected) => {
  expect(callsIn(read([user('Go'), ...entries]))).toMatchObject([expected]);
});

const branched = [
  user('One'),
  reply('1'),
  user('Two'),
  reply('2'),
  { type: 'branch_summary', parentId: 's-2', summary: 'Tried two', usage },
  user('Three'),
  reply('3'),
  { type: 'compaction', summary: 'So far', firstKeptEntryId: 's-6', usage },
];

it('marks the branch that was left, and puts nothing live in it', () => {
  const session = read(branched);
  expect(shapeOf(session)).toEqual(['prompt step', 'prompt step', 'report prompt step compaction']);
  expect(session.turns.map(({ abandoned }) => abandoned)).toEqual([undefined, true, undefined]);
  expect(session.turns[2]!.entries.map(({ superseded }) => superseded)).toEqual([
    true,
    undefined,
    undefined,
    undefined,
  ]);
  expect(usageOf(session.turns)).toMatchObject({ input: 50, cacheWrite: 150 });
  expect(entriesOf(session).at(-1)).toMatchObject({ costUsd: 0.25 });
});

it.each(['parentSession', 'branchedFrom'])('marks what a fork copied, by its %s', (field) => {
  const header = { [field]: '/x/2026-03-01T09_origin.jsonl', timestamp: dateOf(3) };
  expect(read([user('One'), reply('1'), user('Two'), reply('2')], header)).toMatchObject({
    forkedFrom: archiveId('pi', 'origin'),
    turns: [{ inherited: true }, expect.not.objectContaining({ inherited: true })],
  });
});

it('reads format 1, which has no tree', () => {
  const entries = [user('One'), reply('1'), user('Two')].map((entry) => ({
    ...entry,
    id: undefined,
    parentId: undefined,
  }));
  expect(read(entries).turns.map(({ end, abandoned }) => abandoned ?? end)).toEqual(['completed', 'open']);
});

it('tells what was typed from what pi and its extensions added', () => {
  const skill = '<skill name="ship" location="/s/SKILL.md">\nSteps\n</skill>\n\nnow';
  const session = read([
    user(skill),
    ...tool('ls', {}, 'a'),
    user([text('Faster')], { timestamp: timeOf(2) }),
    message('custom', { customType: 'lint', content: 'Two warnings' }),
    reply([], { stopReason: 'error', errorMessage: 'Overloaded' }),
  ]);
  expect(session.turns).toMatchObject([{ end: 'failed', error: 'Overloaded' }]);
  expect(entriesOf(session).filter(({ type }) => type !== 'step')).toMatchObject([
    { type: 'prompt', text: '/skill:ship now' },
    { topic: 'skill', label: 'ship' },
    { text: 'Faster', delivery: 'steering' },
    { type: 'context', text: 'Two warnings' },
  ]);
});

it('finds the sessions where a setting has put them', () => {
  const HOME = writeFiles({ '.pi/agent/settings.json': '{"sessionDir":"~/logs"}', 'logs/a': '' });
  expect(localSources({ HOME })).toEqual([join(HOME, '.pi/agent'), join(HOME, 'logs')]);
});

describeRobustness(log([...branched, user('Go'), ...CALLS.flatMap(([, entries]) => entries)]), 'pi.jsonl');
