import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { imported } from '../../archive/import/archive.ts';
import { ROOT } from '../../folders.ts';
import { callsIn, shapeOf } from './facts.ts';
import { describeRobustness, readSource, toJsonl, writeFiles } from './robustness.ts';

const example = /```jsonl\n(.*?)```/s.exec(
  readFileSync(join(ROOT, 'docs/reference/import-format.md'), 'utf8'),
)![1]!;
const header = { type: 'session', format: 'sessionbook/1', agent: 'acme', id: 'a' };
const prompt = { type: 'prompt', text: 'Go' };
const read = (...lines: object[]) => readSource(writeFiles({ 'a.jsonl': toJsonl(lines) }));

it('reads the example in the docs', () => {
  const { sessions, problems } = readSource(writeFiles({ 'a.jsonl': example }));
  expect(problems).toEqual([]);
  expect(sessions).toMatchObject([{ agent: 'acme', turns: [{ end: 'completed' }] }]);
  expect(callsIn(sessions[0]!)).toMatchObject([
    { card: { changes: [{ hunks: [{ oldStart: 3 }] }] } },
    { card: { exitCode: 0 } },
  ]);
});

it.each([
  [{ type: 'reply', usage: { input: 'hidden', output: 1 } }, '`usage.input`'],
  [{ type: 'prompt' }, '`text`'],
  [{ type: 'reply', txet: 'hidden' }, '`txet`'],
  [{ type: 'call', tool: 'sh', card: { kind: 'shell' } }, '`card.command`'],
  [{ type: 'call', tool: 'sh', card: { kind: 'shell', command: 'a', exit_code: 1 } }, '`card.exit_code`'],
  [
    {
      type: 'call',
      tool: 'plan',
      card: { kind: 'todo', items: [{ text: 'a', status: 'done', by: 'hidden' }] },
    },
    '`card.items.0.by`',
  ],
  [{ type: 'hidden' }, '`type`'],
  [{ ...prompt, at: 'hidden' }, '`at`'],
])('names the line and the field of %j, and keeps the rest', (line, field) => {
  const { sessions, problems } = read(header, prompt, line, { type: 'reply', text: 'Done' });
  expect(problems).toMatchObject([{ severity: 'damage', line: 3, message: expect.stringContaining(field) }]);
  expect(problems[0]!.message).not.toContain('hidden');
  expect(sessions.map(shapeOf)).toEqual([['prompt gap step']]);
});

it.each([
  { id: undefined },
  { id: '/home/ada/chat' },
  { format: 'sessionbook/2' },
  { format: undefined },
  { agent: 'Not/An Id' },
])('skips a file whose header has %j', (fault) => {
  expect(read({ ...header, ...fault }, prompt)).toMatchObject({
    sessions: [],
    problems: [{ line: 1, message: expect.stringContaining(`\`${Object.keys(fault)}\``) }],
  });
});

it('links a subagent, and is redacted like any log', async () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  const archive = await imported({
    'a.jsonl': toJsonl([
      { ...header, agentName: `Acme ${token}` },
      prompt,
      { type: 'call', tool: 'ask', subagent: 'b', output: token },
    ]),
    'b.jsonl': toJsonl([
      { ...header, id: 'b', parent: 'a' },
      { ...prompt, text: token },
    ]),
  });
  expect(archive.archive.families).toHaveLength(1);
  expect(callsIn(archive.session())[0]!.subagents).toEqual([archive.ids[1]]);
  expect(archive.text()).not.toContain(token);
});

describeRobustness(example, 'neutral.jsonl');
