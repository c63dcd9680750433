import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import type { Session } from '../../../../src/model/session.ts';
import { usageOf } from '../../../../src/model/stats.ts';
import { discoverLogs } from '../../../../src/ingest/readers/index.ts';
import { callsIn, entriesOf } from '../facts.ts';
import { readSource, toJsonl, writeFiles } from '../robustness.ts';
import {
  ask,
  call,
  event,
  nameOf,
  output,
  read,
  rollout,
  say,
  THREAD,
  tokens,
  turn,
  userItem,
  uuid,
} from './logs.ts';

const OTHER = uuid(5);
const idOf = (id: string, scope?: string) => archiveId('codex', id, scope);
const inheritance = ({ turns }: Session) => turns.map(({ inherited }) => inherited ?? false);

describe('subagents', () => {
  const source = {
    subagent: { thread_spawn: { parent_thread_id: THREAD, depth: 1, agent_role: 'explorer' } },
  };
  const child = rollout({ id: OTHER, source, subagent_history_start_ordinal: 5 }, [
    turn('a', 'Go'),
    turn('b', 'Count'),
  ]);

  it.each([
    output('s', JSON.stringify({ agent_id: OTHER })),
    event('collab_agent_spawn_end', { call_id: 's', new_thread_id: OTHER }),
    event('sub_agent_activity', { event_id: 's', agent_thread_id: OTHER }),
  ])('are found from their parent’s file and linked to their call (%#)', (link) => {
    const notice = userItem(
      `<subagent_notification>${JSON.stringify({ agent_id: OTHER, status: { completed: 'Three' } })}</subagent_notification>`,
    );
    const wait = [
      call('w', 'wait_agent', { targets: [OTHER] }),
      output('w', JSON.stringify({ status: { [OTHER]: { completed: 'Three' } } })),
    ];
    const main = `sessions/2026/06/01/${nameOf(THREAD)}`;
    const folder = writeFiles({
      [main]: rollout({}, [
        turn('a', 'Go', call('s', 'spawn_agent', { message: 'Count' }), link, wait, notice),
      ]),
      [`sessions/2026/06/02/${nameOf(OTHER)}`]: child,
    });
    const [parent, subagent] = readSource(join(folder, main)).sessions;
    expect(parent!.children).toEqual([idOf(OTHER)]);
    expect(callsIn(parent!)).toMatchObject([
      { status: 'ok', subagents: [idOf(OTHER)] },
      { output: 'Three', card: { followUp: true } },
    ]);
    expect(entriesOf(parent!).at(-1)).toMatchObject({ type: 'report', text: 'Three', subagent: idOf(OTHER) });
    expect(subagent).toMatchObject({ parent: idOf(THREAD), parentCall: 's', preset: 'explorer' });
    expect(entriesOf(subagent!)).toMatchObject([{ from: 'human' }, { from: 'agent' }]);
    expect(inheritance(subagent!)).toEqual([true, false]);
  });

  it('include internal runs, and survive a circle of parents', () => {
    const { sessions } = readSource(
      writeFiles({
        'a.jsonl': rollout({ parent_thread_id: OTHER }, [turn('a', 'Go')]),
        'b.jsonl': rollout({ id: OTHER, session_id: THREAD, source: { subagent: { other: 'guardian' } } }, [
          turn('a', 'Check'),
        ]),
      }),
    );
    expect(sessions).toMatchObject([{}, { parent: idOf(THREAD), preset: 'guardian' }]);
  });
});

it('compares a fork that has no turn ids with its origin', () => {
  const { sessions } = readSource(
    writeFiles({
      'a.jsonl': rollout({}, [ask('A'), say('a'), ask('B')]),
      'b.jsonl': rollout({ id: OTHER, forked_from_id: THREAD }, [ask('A'), say('a'), ask('C')]),
    }),
  );
  expect(sessions.map(inheritance)).toEqual([
    [false, false],
    [true, false],
  ]);
});

describe('a history that starts in another rollout', () => {
  const base = rollout({}, [
    turn(uuid(2), 'A', say('a'), tokens(5)),
    turn(uuid(3), 'B', say('b'), tokens(9, 4)),
  ]);
  const history_base = { thread_id: THREAD, end_ordinal_exclusive: 7 };
  const rest = (meta: object) =>
    rollout({ history_base, ...meta }, [turn(uuid(6), 'C', say('c'), tokens(7, 2))], 7);

  it('is shown whole and counted once in a fork', () => {
    const fork = rest({ id: OTHER, forked_from_id: THREAD });
    const { sessions } = readSource(writeFiles({ [nameOf(THREAD)]: base, [nameOf(OTHER)]: fork }));
    expect(sessions).toMatchObject([{ id: idOf(THREAD) }, { id: idOf(OTHER), forkedFrom: idOf(THREAD) }]);
    expect(sessions.map(inheritance)).toEqual([
      [false, false],
      [true, false],
    ]);
    expect(sessions.map(({ turns }) => usageOf(turns)!.output)).toEqual([9, 2]);
  });

  it.each([
    [nameOf(`${THREAD}_${OTHER}`), idOf(THREAD, OTHER)],
    ['renamed.jsonl', idOf(THREAD, `${THREAD}:7`)],
  ])('is one session after a rewind in %s, whichever log is named', (name, formerId) => {
    const folder = writeFiles({ [nameOf(THREAD)]: base, [name]: rest({}) });
    for (const source of ['.', name, nameOf(THREAD)]) {
      const { sessions } = readSource(`${folder}/${source}`);
      expect(sessions).toMatchObject([{ id: idOf(THREAD), absorbs: [formerId], forkedFrom: undefined }]);
      expect(sessions[0]!.turns.map(({ abandoned }) => abandoned)).toEqual([undefined, true, undefined]);
      expect(usageOf(sessions[0]!.turns)!.output).toBe(11);
    }
  });

  it('loses a rewind’s turns too when a second one goes back to the start', () => {
    const { sessions } = readSource(
      writeFiles({
        [nameOf(THREAD)]: base,
        [nameOf(`${THREAD}_${uuid(5)}`)]: rest({}),
        [nameOf(`${THREAD}_${uuid(7)}`)]: rollout({}, [turn(uuid(8), 'D')]),
      }),
    );
    expect(sessions.flatMap(({ turns }) => turns.map(({ abandoned }) => abandoned))).toEqual([
      true,
      true,
      true,
      undefined,
    ]);
  });

  it('says so when that one is missing', () => {
    const { sessions, problems } = readSource(writeFiles({ [nameOf(OTHER)]: rest({ id: OTHER }) }));
    expect(entriesOf(sessions[0]!)).toMatchObject([{ type: 'gap' }, { text: 'C' }, { usage: { output: 2 } }]);
    expect(problems).toMatchObject([{ severity: 'note' }]);
  });
});

describe('a home', () => {
  const log = rollout({}, [turn('a', 'Go')]);

  it('gives titles, prefers a plain log to its compressed twin, and keeps its other files closed', () => {
    const home = writeFiles({
      'session_index.jsonl': toJsonl([
        { id: THREAD, thread_name: 'Old' },
        { id: THREAD, thread_name: 'New' },
      ]),
      'history.jsonl': toJsonl([{ text: 'Go' }]),
      [`archived_sessions/${nameOf(THREAD)}`]: log,
      [`archived_sessions/${nameOf(THREAD)}.zst`]: zstdCompressSync(log),
    });
    expect(readSource(home)).toMatchObject({ sessions: [{ title: 'New' }], problems: [] });
    expect(discoverLogs([home], new Map(), () => {})).toMatchObject([{ plan: [{ title: 'New' }] }]);
    expect(read(turn('a', 'Go'), event('thread_name_updated', { thread_name: 'Own' })).title).toBe('Own');
  });

  it('keeps a rollout whose first line is damaged', () => {
    const { sessions, problems } = readSource(writeFiles({ [nameOf(THREAD)]: log.slice(9) }));
    expect([sessions, problems]).toMatchObject([[{ id: idOf(THREAD) }], [{ severity: 'damage', line: 1 }]]);
  });
});
