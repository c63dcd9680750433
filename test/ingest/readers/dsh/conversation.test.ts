import { expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import { usageOf } from '../../../../src/model/stats.ts';
import { stepsOf } from '../../../../src/model/walk.ts';
import { describeRobustness } from '../robustness.ts';
import { assistant, chat, event, log, readLog, sessionOf, START, text, tool, turn, user } from './logs.ts';

const usage = { inputTokens: 5, outputTokens: 2 };
const run = { type: 'text-chunks', time0: START, index: 0, dt: [5, -3], texts: ['A', 'll', ' set'] };
const failure = { type: 'finish', reason: { kind: 'error', failure: { message: 'Busy' } } };
const attempt = event('assistant/attempt', {
  stream: [run, { type: 'chunk', chunk: { type: 'usage', usage } }, { type: 'chunk', chunk: failure }],
});
const compaction = (summary: string, startSeq: number, endSeq: number) => [
  event('compaction/summary', { summary: [text(summary)], usage }),
  { ...user(summary, { kind: 'compact-checkpoint' }), surfaceOp: { op: 'replace', startSeq, endSeq } },
  event('compaction/end'),
];
const inbox = (target: string, id: string) => event('agent/inbox/spliced', { target, inserted: [{ id }] });

it('keeps the rhythm of a stream, but never its chunks', () => {
  const [step] = stepsOf(sessionOf(turn(1, [assistant([text('All set')], { stream: [run] })])).turns[0]!);
  const stream = { startedAt: START, gaps: [5, 0], lengths: [1, 2, 4] };
  expect(step!.blocks).toEqual([{ type: 'text', text: 'All set', stream }]);
});

it('keeps a failed attempt in its step, and counts each charge once', () => {
  const events = turn(1, [attempt, event('llm/retry'), assistant([text('Done.')], { usage })]);
  const { turns } = sessionOf([...events, ...compaction('S', 4, 4)]);
  expect(stepsOf(turns[0]!)).toMatchObject([
    { attempts: [{ error: 'Busy', retried: true, blocks: [{ text: 'All set' }] }] },
  ]);
  expect(usageOf(turns)).toMatchObject({ input: 15, output: 6 });
});

it('tells prompts from injected context, and says how they were sent', () => {
  const first = [
    user('Go'),
    user('Rules', { kind: 'plugin', plugin: 'time-context' }),
    assistant([text('Ok')]),
  ];
  const { turns } = sessionOf([
    ...turn(1, [...first, inbox('next-step', 'Stop'), inbox('next-turn', 'Then')], [user('Stop')]),
    ...chat(2, 'Then'),
  ]);
  expect(turns.flatMap(({ entries }) => entries).filter(({ type }) => type !== 'step')).toMatchObject([
    { type: 'prompt', text: 'Go', delivery: undefined },
    { type: 'context', topic: 'runtime', label: '', text: undefined },
    { text: 'Stop', delivery: 'steering' },
    { text: 'Then', delivery: 'queued' },
  ]);
});

it('supersedes by position, also when a span starts at a later seq than it ends', () => {
  const events = [...chat(1, 'a'), ...chat(2, 'b'), ...compaction('S1', 2, 3), ...compaction('S2', 13, 8)];
  const entries = sessionOf(events).turns.flatMap((turn) => turn.entries);
  expect(entries.map(({ type, superseded }) => `${type}${superseded ? ' gone' : ''}`)).toEqual([
    'prompt gone',
    'step gone',
    'prompt gone',
    'step',
    'compaction gone',
    'compaction',
  ]);
});

it('marks what a fork inherits, but not what a resume follows', () => {
  const events = (data: object) => [...chat(1, 'a'), event('session/end-seed', data), ...chat(2, 'b')];
  const fork = sessionOf(events({ inherited: true }), { parentSession: 'p' });
  expect(fork).toMatchObject({ parent: undefined, forkedFrom: archiveId('dsh', 'p') });
  expect(fork.turns.map(({ inherited }) => inherited)).toEqual([true, undefined]);
  expect(sessionOf(events({})).turns[0]!.inherited).toBeUndefined();
});

it('gives a turn the /goal command that set it going', () => {
  const command = event('command/run', { commandId: '1', name: 'goal', args: ' Ship' });
  const { turns } = sessionOf([...chat(1, 'a'), command, ...turn(2, [user('Round 1', { kind: 'goal' })])]);
  expect(turns[1]!.entries[0]).toMatchObject({ type: 'command', text: '/goal Ship' });
});

it('drops a title that is only the start of the prompt', () => {
  const titled = (kind: string) =>
    sessionOf([event('session/title', { title: 'T', source: { kind } })]).title;
  expect([titled('fallback'), titled('user')]).toEqual([undefined, 'T']);
});

it('does not stretch a turn to the resume that closed it', () => {
  const closer = event('turn/end', { turn: 1, reason: { kind: 'interrupted' } }, { time: START + 1e8 });
  const [only] = sessionOf([...chat(1, 'a').slice(0, -1), closer]).turns;
  expect(only).toMatchObject({ end: 'interrupted', endedAt: START + 30 });
});

it('counts unknown events, and shows those that the model saw', () => {
  const seen = event('plugin/say', { content: [text('Hi')] }, { surfaceOp: 'append' });
  const session = sessionOf([...chat(1, 'a'), seen, event('plugin/tick'), event('__proto__')]);
  expect(session.unknown).toEqual({ 'plugin/say': 1, 'plugin/tick': 1, other: 1 });
  expect(session.turns[0]!.entries.at(-1)).toMatchObject({ type: 'notice', kind: 'unknown', text: 'Hi' });
});

it('reads on with a note when two processes wrote the log, or a newer release did', () => {
  const again = chat(1, 'b').map((row, seq) => ({ ...row, seq }));
  const { sessions, problems } = readLog([...chat(1, 'a'), ...again], { version: 5 });
  expect(sessions[0]!.turns.map(({ number }) => number)).toEqual([1, 2]);
  expect(problems).toMatchObject([
    { severity: 'note', line: 8 },
    { severity: 'note', message: expect.stringContaining('Format 5') },
  ]);
});

const nested = {
  rootCallId: 'c1',
  parentCallId: 'c1',
  subCallId: 'n',
  name: 'glob',
  arguments: { pattern: '*' },
};
const image = { type: 'image', attachment: { attachmentId: `sha256:${'a'.repeat(64)}`, width: 1 } };

describeRobustness(
  log([
    inbox('next-turn', 'Go'),
    ...turn(
      1,
      [user('Go'), attempt, event('llm/retry'), ...tool('bash', { command: 'ls' }, 'é 中\n[exit code: 1]')],
      tool('edit', { file_path: 'a' }, '', { meta: { diffs: [{ oldText: 'a', newText: 'b' }] } }),
      tool('read', { file_path: 'a' }, '', { meta: { lines: [{ number: 1, text: 'b' }], totalLines: 1 } }),
      [assistant([{ type: 'reasoning', text: 'Hm' }, text('All set'), image], { stream: [run], usage })],
    ),
    ...compaction('S', 3, 6),
    event('session/end-seed', { inherited: true }),
    event('command/run', { commandId: '1', name: 'goal', args: ' Ship' }),
    event('goal/change', { goal: { objective: 'Ship', phase: 'active' } }),
    ...turn(
      2,
      [
        user('Round', { kind: 'goal' }),
        ...tool('subagent', { description: 'd', prompt: 'p' }, 'started subagent kid'),
      ],
      tool('run_code', { code: 'x' }, '', {
        between: [
          event('subagent/catalog', { childId: 'child', name: 'kid', childCreatedAt: START }),
          event('tool/ptc-dispatch-start', nested),
          event('approval/asked', { id: 'a', callId: 'n' }),
          event('tool/ptc-dispatch', { ...nested, content: [text('a')], meta: { paths: ['a'] } }),
        ],
      }),
      [
        user('Done', { kind: 'subagent-report', senderSessionId: 'child' }),
        event('text-chunks', { ...run, texts: ['A'] }, { time0: START }),
      ],
    ),
  ]),
  'session.v4.jsonl',
);

it('stores no words of its own for a compaction that failed without a cause', () => {
  const { turns } = sessionOf([...chat(1, 'Go'), event('compaction/end', { error: {} })]);
  expect(turns[0]!.entries.at(-1)).toMatchObject({ type: 'compaction', error: '' });
});
