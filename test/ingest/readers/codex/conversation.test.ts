import { describe, expect, it } from 'vitest';
import { countSession, usageOf } from '../../../../src/model/stats.ts';
import { entriesOf, shapeOf } from '../facts.ts';
import { describeRobustness } from '../robustness.ts';
import {
  ask,
  call,
  completed,
  custom,
  event,
  item,
  nameOf,
  output,
  PNG_URL,
  read,
  rollout,
  say,
  THREAD,
  tokens,
  turn,
  userItem,
  uuid,
} from './logs.ts';

describe('prompts', () => {
  it.each([
    '<INSTRUCTIONS>',
    '<skill>',
    '<goal_context>',
    '<codex_internal_context a>',
    '<recommended_plugins>',
    '<image name=1>',
  ])('do not include %s, which is not stored', (start) => {
    const session = read(userItem(`${start}private`), userItem('Go'));
    expect(countSession(session).prompts).toBe(1);
    expect(JSON.stringify(session)).not.toContain('private');
  });

  it('lose the editor’s preamble, and may repeat', () => {
    const session = read(
      ask('# Context from my IDE setup:\n## Open tabs: a\n## My request for Codex:\nGo'),
      say('Yes'),
      ask('Go'),
    );
    expect(session.turns).toMatchObject([
      { end: 'completed', entries: [{ topic: 'editor' }, { text: 'Go' }, {}] },
      { end: 'open', entries: [{ text: 'Go' }] },
    ]);
  });

  const pair = [
    userItem('See', { type: 'input_image', image_url: PNG_URL }),
    event('user_message', { message: 'See', local_images: ['/tmp/a.png'] }),
  ];
  it.each([[pair], [pair.toReversed()]])(
    'take their images from the item, in either order (%#)',
    (records) => {
      expect(entriesOf(read(records, ask('Next')))).toMatchObject([
        { images: [{ media: expect.any(String) }] },
        { images: undefined },
      ]);
    },
  );

  it('join a turn that is announced after them', () => {
    expect(read(ask('Go'), event('task_started', { turn_id: uuid(2) }), say('Done')).turns).toMatchObject([
      { uid: uuid(2), end: 'open' },
    ]);
  });
});

describe('turns', () => {
  it('fail on an error that nothing follows', () => {
    const error = event('error', { message: 'Quota' });
    const { turns } = read(turn('a', 'A', error), turn('b', 'B', error, say('Recovered')));
    expect(turns).toMatchObject([
      { end: 'failed', error: 'Quota' },
      { end: 'completed', error: undefined },
    ]);
    expect(turns[0]!.uid).toBeUndefined();
  });

  it('are withdrawn by rollbacks', () => {
    const rollBack = event('thread_rolled_back', { num_turns: 1 });
    const { turns } = read(
      turn('a', 'A'),
      turn('b', 'B'),
      turn('c', 'C'),
      rollBack,
      rollBack,
      turn('d', 'D'),
    );
    expect(turns.map(({ abandoned }) => abandoned)).toEqual([undefined, true, true, undefined]);
  });

  it('are superseded by a compaction, whose replacement history is not shown', () => {
    const session = read(turn('a', 'A', say('a')), {
      type: 'compacted',
      payload: { message: 'So far', replacement_history: [userItem('A').payload] },
    });
    expect(entriesOf(session)).toMatchObject([
      { superseded: true },
      { superseded: true },
      { summary: 'So far' },
    ]);
  });

  it('add up increases in the token total, also after it falls', () => {
    const { turns } = read(turn('a', 'A', say('a'), tokens(5), tokens(5), tokens(8), tokens(2)));
    expect(usageOf(turns)).toEqual({ input: 90, output: 10, cacheRead: 10, cacheWrite: 0 });
  });

  it('show reasoning in clear, a plan without tags, and nothing encrypted', () => {
    const reasoning = item('reasoning', {
      summary: [{ text: 'Short' }],
      content: [{ text: 'Long' }],
      encrypted_content: 'private',
    });
    const message = item('agent_message', {
      author: '/root',
      content: [{ text: 'Payload:' }, { encrypted_content: 'private' }],
    });
    const session = read(
      turn(
        'a',
        'A',
        reasoning,
        say('Here:\n<proposed_plan>\n# P\n</proposed_plan>'),
        message,
        call('c', 'x', { a: { encrypted_content: 'private' } }),
      ),
    );
    expect(entriesOf(session)[1]).toMatchObject({
      blocks: [{ text: 'Short\n\nLong' }, { text: 'Here:\n# P' }],
    });
    expect(JSON.stringify(session)).not.toContain('private');
  });

  it('show a goal once, and messages between agents', () => {
    const goal = event('thread_goal_updated', { goal: { objective: 'Ship' } });
    const message = { type: 'inter_agent_communication', payload: { author: '/root/a', content: 'Three' } };
    expect(entriesOf(read(turn('a', 'A', goal, goal, message))).slice(1)).toMatchObject([
      { kind: 'goal', text: 'Ship' },
      { type: 'report', topic: 'agent-message', label: '/root/a', text: 'Three' },
    ]);
  });

  it('count what is unknown, and show it if it is conversation', () => {
    const session = read(turn('a', 'A', event('novelty'), item('whisper', { content: [{ text: 'Psst' }] })));
    expect(session.unknown).toEqual({ 'event_msg/novelty': 1, 'response_item/whisper': 1 });
    expect(shapeOf(session)).toEqual(['prompt notice']);
  });
});

describeRobustness(
  rollout({ git: { branch: 'main' }, cli_version: '0.150.0', source: 'cli' }, [
    turn(
      uuid(2),
      'Fix the wick 灯',
      { type: 'turn_context', payload: { model: 'gpt-test' } },
      item('reasoning', { summary: [{ text: 'Look first' }] }),
      event('agent_message', { message: 'Looking' }),
      say('Looking'),
      call('a', 'exec_command', { cmd: 'make', workdir: '/srv' }),
      tokens(4),
      output('a', 'Process running with session ID 7\nOutput:\n'),
      call('b', 'write_stdin', { session_id: 7, chars: '' }),
      event('exec_command_end', {
        call_id: 'a',
        exit_code: 1,
        aggregated_output: 'boom',
        parsed_cmd: [{ type: 'read', name: 'a' }],
      }),
      output('b', 'Process exited with code 1\nOutput:\nboom'),
      ask('Also this'),
      custom('c', 'apply_patch', '*** Begin Patch\n*** Add File: a\n+a\n*** End Patch'),
      event('patch_apply_end', {
        call_id: 'c',
        success: true,
        changes: { a: { type: 'update', unified_diff: '@@ -1 +1 @@\n-a\n+b' } },
      }),
      output('c', 'Success'),
      custom('d', 'exec', 'run()'),
      completed('CommandExecution', {
        id: 'x',
        command: ['sh', '-c', 'ls'],
        cwd: 'file:///srv',
        exit_code: 0,
        duration: { secs: 1, nanos: 0 },
      }),
      completed('McpToolCall', {
        id: 'y',
        server: 's',
        tool: 't',
        arguments: {},
        result: { content: [{ text: 'ok' }] },
      }),
      output('d', [{ text: 'Script completed\nOutput:\n' }, { type: 'input_image', image_url: PNG_URL }]),
      call('e', 'request_user_input', { questions: [{ id: 'q', question: 'Which?', options: [] }] }),
      output('e', '{"answers":{"q":{"answers":["A"]}}}'),
      call('f', 'spawn_agent', { message: 'Count' }),
      event('collab_agent_spawn_end', { call_id: 'f', new_thread_id: uuid(3) }),
      item('web_search_call', { action: { query: 'wick' } }),
      say('Fixed'),
    ),
    { type: 'compacted', payload: { message: '' } },
    turn(
      uuid(4),
      'Again',
      userItem('<user_shell_command><command>ls</command></user_shell_command>'),
      event('error', { message: 'Quota' }),
    ),
    event('thread_rolled_back', { num_turns: 1 }),
    event('thread_name_updated', { thread_name: 'Wick' }),
  ]),
  nameOf(THREAD),
);
