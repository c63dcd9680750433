import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { usageOf } from '../../../../src/model/stats.ts';
import { imported } from '../../../archive/import/archive.ts';
import { callsIn, entriesOf } from '../facts.ts';
import { anImage, PNG, sessionsOf, timeOf } from '../fixtures.ts';
import { mutationsOf, readSource, writeFiles } from '../robustness.ts';
import { scratch } from '../../../folders.ts';
import { exported, reply, session, text, tool, user } from './logs.ts';

const read = (messages: object[], info = {}) => sessionsOf(exported(messages, info), 'export.json')[0]!;
const image = { type: 'file', mime: 'image/png', url: `data:image/png;base64,${PNG}` };
const failing = (error: string) =>
  tool('bash', { command: 'x' }, '', { status: 'error', output: undefined, error });
const edit = (diff: string) =>
  tool('edit', { filePath: 'a', oldString: '  x', newString: '  y' }, '', { metadata: { diff } });

const CALLS: [string, object, object][] = [
  [
    'an exit code',
    tool('bash', { command: 'x' }, 'no', { metadata: { exit: 2 } }),
    { status: 'ok', card: { exitCode: 2 } },
  ],
  [
    'an interrupt',
    tool('bash', { command: 'x' }, 'hi\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>'),
    { status: 'interrupted', output: 'hi' },
  ],
  [
    'a refusal',
    failing(
      'The user rejected permission to use this specific tool call with the following feedback: Not now',
    ),
    { status: 'denied', approval: { reason: 'Not now' } },
  ],
  [
    'a denial',
    failing('The user has specified a rule which prevents you from using this'),
    { status: 'denied' },
  ],
  ['an unknown tool', tool('invalid', { tool: 'x' }, 'Invalid'), { status: 'failed' }],
  ['an edit', edit('@@ -4 +4 @@\n-  x\n+  y'), { card: { changes: [{ hunks: [{ oldStart: 4 }] }] } }],
  [
    'an edit whose diff lost its indentation',
    edit('@@ -4 +4 @@\n-x\n+y'),
    { card: { changes: [{ hunks: [{ text: '-  x\n+  y' }] }] } },
  ],
  [
    'a patch',
    tool('apply_patch', { patchText: '*** Begin Patch\n*** Delete File: a\n*** End Patch' }, ''),
    { card: { changes: [{ action: 'delete' }] } },
  ],
  [
    'an older read',
    tool('read', { filePath: 'a' }, '<file>\n00003| x\n00004| y\n\n(End of file - total 4 lines)\n</file>'),
    { output: 'x\ny', card: { startLine: 3 } },
  ],
  [
    'a search',
    tool('grep', { pattern: 'x' }, 'Found 1 matches\n/a.js:\n  Line 3: x'),
    { card: { hits: [{ path: '/a.js', line: 3, text: 'x' }] } },
  ],
  ['an image', tool('read', { filePath: 'a.png' }, '', { attachments: [image] }), { images: anImage }],
  [
    'an answer',
    tool('question', { questions: [{ question: 'Which?' }] }, '', { metadata: { answers: [['This']] } }),
    { card: { questions: [{ answers: ['This'] }] } },
  ],
];

it.each(CALLS)('reads %s', (_, message, expected) => {
  expect(callsIn(read([user('Go'), message]))).toMatchObject([expected]);
});

const synthetic = (words: string) => text(words, { synthetic: true });
const mixed = [
  user([
    text('See'),
    synthetic('Called the Read tool with the following input: {"filePath":"a"}'),
    synthetic('code'),
    image,
  ]),
  reply([text('Seen')]),
  user([synthetic('The following tool was executed by the user')]),
  tool('bash', { command: 'ls' }, 'a'),
];

it('tells what was typed from what was added, and counts reasoning as output', () => {
  const session = read(mixed);
  expect(entriesOf(session)).toMatchObject([
    { type: 'prompt', text: 'See', images: anImage },
    { topic: 'file', label: 'a' },
    { costUsd: 0.25 },
    { type: 'command', text: 'ls', output: 'a' },
  ]);
  expect(usageOf(session.turns)).toEqual({ input: 10, output: 7, cacheRead: 60, cacheWrite: 30 });
});

it('takes a plugin’s remark for no prompt', () => {
  const session = read([user('Go'), user([text('Pruned', { ignored: true })])]);
  expect(entriesOf(session)).toMatchObject([{ type: 'prompt' }, { type: 'context', text: 'Pruned' }]);
});

const chat = [user('One'), reply([text('1')]), user('Two'), reply([text('2')])];

it('marks what a fork copied, under the ids of the original turns', () => {
  const { turns } = read(chat, { id: 'ses_fork', time: { created: timeOf(3) } });
  expect(turns.map(({ inherited }) => inherited)).toEqual([true, undefined]);
  expect(turns[0]!.uid).toBe(read(chat).turns[0]!.uid);
});

it('keeps an undone turn, marked, after the next prompt has deleted it', async () => {
  const archive = await imported({ 'a.json': exported(chat) });
  const marks = async (messages: object[], updated: number, revert?: object) => {
    await archive.import({
      'a.json': exported(messages, { revert, time: { created: timeOf(0), updated: timeOf(updated) } }),
    });
    return archive.session().turns.map(({ abandoned }) => abandoned);
  };
  expect(await marks(chat, 10, { messageID: 'ses_1-3' })).toEqual([undefined, true]);
  expect(await marks(chat, 11)).toEqual([undefined, undefined]);
  const next = user('Three', { time: { created: timeOf(20) } });
  expect(await marks([...chat.slice(0, 2), next], 20)).toEqual([undefined, true, undefined]);
});

const whole = session([...mixed, user('Go'), ...CALLS.map(([, message]) => message)]);
const pretty = JSON.stringify(whole, null, 2);

it.each([
  ['CRLF and a BOM', `\ufeff${pretty.replaceAll('\n', '\r\n')}`],
  [
    'its keys in another order',
    JSON.stringify({ messages: whole.messages, info: whole.info }).replace(
      '"role"',
      '"sessionID":"ses_1",$&',
    ),
  ],
  ['no white space', JSON.stringify(whole)],
])('reads an export with %s, under any name', (_, content) => {
  expect(readSource(writeFiles({ 'saved copy.txt': content }))).toEqual(
    readSource(writeFiles({ 'a.json': pretty })),
  );
});

it('says that an export is cut short', () => {
  expect(readSource(writeFiles({ 'a.json': pretty.slice(0, -20) })).problems).toMatchObject([
    { severity: 'damage', message: expect.stringContaining('cut short') },
  ]);
});

it('survives any value in any field', async () => {
  const folder = scratch();
  const property = fc.property(
    mutationsOf(whole.messages.map((message) => JSON.stringify(message))),
    (messages) => {
      const { problems } = readSource(
        writeFiles({ 'a.json': JSON.stringify({ ...whole, messages }) }, folder),
      );
      expect(problems.filter(({ severity }) => severity === 'damage')).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 200 });
}, 30_000);
