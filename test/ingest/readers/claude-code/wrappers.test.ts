import { describe, expect, it } from 'vitest';
import { chargesOf, countSession, usageOf } from '../../../../src/model/stats.ts';
import { stepsOf } from '../../../../src/model/walk.ts';
import { callsIn, entriesOf } from '../facts.ts';
import { readSource, toJsonl, writeFiles } from '../robustness.ts';
import { assistant, attachment, read, result, run, say, SESSION, system, use, user } from './logs.ts';

const notification = (inner: string) =>
  `<task-notification>\n<task-id>b1</task-id>\n${inner}\n</task-notification>`;
const peer = { isMeta: true, origin: { kind: 'peer' } };

describe('text that no person typed', () => {
  it.each([
    [user('Stop hook feedback:\nWords'), { type: 'context', topic: 'hook' }],
    [attachment('hook_blocking_error', { blockingError: { blockingError: 'Words' } }), { topic: 'hook' }],
    [attachment('not_known', { content: 'Words' }), { type: 'context' }],
    [user('Words', { isMeta: true }), { type: 'context', topic: 'injected' }],
    [user('Words', { origin: { kind: 'not-known' } }), { type: 'report' }],
    [system('away_summary', { content: 'Words' }), { topic: 'recap' }],
    [system('not_known', { content: 'Words' }), { type: 'notice', kind: 'unknown' }],
    [
      user(notification('<summary>Monitor event: "log"</summary><event>Words</event>')),
      { topic: 'monitor', label: '"log"' },
    ],
    [
      user(
        `<system-reminder>\n[SYSTEM NOTIFICATION]\n${notification('<result>Words</result>')}\n</system-reminder>`,
        {
          origin: { kind: 'task-notification' },
        },
      ),
      { topic: 'background' },
    ],
    [
      user(
        'A peer wrote:\n<cross-session-message from="uds:1" from-name="api">\nWords\n</cross-session-message>',
        peer,
      ),
      { topic: 'agent-message', label: 'api', text: 'Words\n\nA peer wrote:' },
    ],
    [
      attachment('queued_command', {
        prompt:
          '<agent-message from="a1">\n[Subagent hand-back] Mind. The report follows:\n  Words\n</agent-message>',
        ...peer,
      }),
      { topic: 'subagent-report' },
    ],
  ])('is kept, and is no prompt (%#)', (record, entry) => {
    const session = read(user('Go'), record);
    expect(entriesOf(session).slice(1)).toMatchObject([{ text: 'Words', ...entry }]);
    expect(countSession(session).prompts).toBe(1);
  });

  it('is told from a wrapper that a person quotes', () => {
    const text = 'Why is this shown?\n<teammate-message teammate_id="a">Hi</teammate-message>';
    expect(entriesOf(read(user(text)))).toMatchObject([{ type: 'prompt', text }]);
  });
});

describe('ids that a proxy reuses', () => {
  const withInput = (input_tokens: number) => ({ id: 'same', usage: { input_tokens, output_tokens: 1 } });

  it('give a step and a call for each response', () => {
    const session = read(
      user('Go'),
      use('c', 'Bash', { command: 'make' }, withInput(10)),
      result('c', 'one'),
      use('c', 'Bash', { command: 'make' }, withInput(20)),
      result('c', 'two'),
    );
    expect(callsIn(session).map(({ output }) => output)).toEqual(['one', 'two']);
    expect(usageOf(session.turns)).toMatchObject({ input: 30, output: 2 });
  });

  it('give one call where a line is only repeated', () => {
    const line = () => use('c', 'Bash', { command: 'make' }, withInput(10));
    expect(callsIn(read(user('Go'), line(), line(), result('c', 'one')))).toMatchObject([{ output: 'one' }]);
  });
});

it('keeps what prices depend on', () => {
  const usage = {
    input_tokens: 1,
    output_tokens: 2,
    cache_creation_input_tokens: 30,
    cache_creation: { ephemeral_5m_input_tokens: 10, ephemeral_1h_input_tokens: 20 },
    server_tool_use: { web_search_requests: 1 },
    speed: 'fast',
    iterations: [
      { type: 'message', output_tokens: 2 },
      { type: 'advisor_message', model: 'wise', input_tokens: '90', output_tokens: 7 },
    ],
  };
  const advice = [
    { type: 'server_tool_use', id: 's', name: 'advisor', input: {} },
    { type: 'advisor_tool_result', tool_use_id: 's', content: { text: 'Wait' } },
    { type: 'text', text: 'Done' },
  ];
  const session = read(user('Go'), assistant(advice, { usage }, { costUSD: 0.5 }), {
    type: 'cost-state',
    totalCostUSD: 2,
  });
  expect(chargesOf(session.turns[0]!)).toMatchObject([
    { model: 'claude-test', tier: 'fast', usage: { cacheWrite: 30, cacheWrite1h: 20, webSearches: 1 } },
    { model: 'wise', usage: { input: 90, output: 7 } },
  ]);
  expect([session.costUsd, stepsOf(session.turns[0]!)[0]!.costUsd]).toEqual([2, 0.5]);
  expect([session.turns[0]!.end, callsIn(session)[0]!.output]).toEqual(['completed', 'Wait']);
});

it.each([
  ['PreToolUse:Bash hook error: [guard]: not here', {}, 'denied'],
  ['A reason in new words', { toolDenialKind: 'permission-rule' }, 'denied'],
  ['<tool_use_error>Cancelled: parallel tool call Bash(ls) errored</tool_use_error>', {}, 'interrupted'],
  ['Exit code 1\nBlocked: by the firewall', {}, 'ok'],
])('tells whether a command ran from %j', (text, more, status) => {
  const [call, answer] = run('Bash', { command: 'make' }, text, undefined, true);
  expect(callsIn(read(user('Go'), call!, { ...answer, ...more }))).toMatchObject([{ status }]);
});

it('reads stream-json with its subagents, failure and totals', () => {
  const lines = [
    system('init', { cwd: '/srv/lamp' }),
    use('task', 'Agent', { description: 'Count', prompt: 'Count them' }),
    say('Three', {}, { parent_tool_use_id: 'task' }),
    { ...result('task', 'Three'), tool_use_result: { agentId: 'a1' } },
    {
      type: 'result',
      subtype: 'error_max_turns',
      total_cost_usd: 0.25,
      modelUsage: { 'claude-test[1m]': { inputTokens: 6, outputTokens: 90 } },
    },
  ];
  const { sessions } = readSource(
    writeFiles({ 'run.jsonl': toJsonl(lines.map((line) => ({ ...line, session_id: SESSION }))) }),
  );
  expect(sessions).toMatchObject([
    {
      cwd: '/srv/lamp',
      costUsd: 0.25,
      children: [sessions[1]!.id],
      turns: [{ end: 'failed', error: 'error_max_turns' }],
    },
    { title: 'Count', parentCall: 'task' },
  ]);
  expect(usageOf(sessions.flatMap(({ turns }) => turns))).toMatchObject({ input: 6, output: 90 });
});
