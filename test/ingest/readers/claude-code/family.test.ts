import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import { discoverLogs } from '../../../../src/ingest/readers/index.ts';
import { callsIn, shapeOf } from '../facts.ts';
import { readSource, toJsonl, writeFiles } from '../robustness.ts';
import { log, read, result, run, say, SESSION, slash, subagentLog, use, user } from './logs.ts';

const MAIN = `${SESSION}.jsonl`;
const mainId = archiveId('claude-code', SESSION);
const idOf = (agentId: string) => archiveId('claude-code', agentId, SESSION);
const groupsIn = (folder: string) => discoverLogs([folder], new Map(), () => {});

describe('subagents', () => {
  const files = {
    [MAIN]: log([
      user('Go'),
      use('t1', 'Agent', { prompt: 'Outer' }),
      run('Agent', { prompt: 'Gone' }, 'Answer\nagentId: gone (for resuming)'),
    ]),
    [`${SESSION}/subagents/agent-outer.jsonl`]: subagentLog('outer', [
      user('Outer'),
      use('t2', 'Agent', { prompt: 'Inner', subagent_type: 'Explore' }),
      result('t2', 'Hi', { agentId: 'inner' }),
    ]),
    [`${SESSION}/subagents/agent-outer.meta.json`]: JSON.stringify({
      toolUseId: 't1',
      agentType: 'Plan',
      description: 'Outer work',
    }),
    [`${SESSION}/subagents/agent-inner.jsonl`]: subagentLog('inner', [
      user('Inner'),
      run('Agent', { prompt: 'Loop' }, '', { agentId: 'outer' }),
    ]),
    [`${SESSION}/subagents/workflows/run1/agent-flow.jsonl`]: subagentLog('flow', [
      user('Flow'),
      say('Done'),
    ]),
    [`${SESSION}/subagents/workflows/run1/journal.jsonl`]: toJsonl([{ type: 'started' }]),
    'agent-warm.jsonl': subagentLog('warm', [user('Warmup'), say('Ready')]),
  };

  it.each(['', MAIN])('are linked at any depth, without circles or warm-ups, from "%s"', (source) => {
    const { sessions, problems } = readSource(join(writeFiles(files), source));
    expect(problems).toEqual([]);
    expect(sessions.toSorted((a, b) => (a.sourceId < b.sourceId ? -1 : 1))).toMatchObject([
      { id: mainId, children: [idOf('outer'), idOf('gone')] },
      { id: idOf('flow'), parent: mainId },
      { id: idOf('inner'), parent: idOf('outer'), parentCall: 't2', preset: 'Explore' },
      { id: idOf('outer'), parent: mainId, parentCall: 't1', preset: 'Plan', title: 'Outer work' },
    ]);
    expect(callsIn(sessions[0]!)).toMatchObject([
      { subagents: [idOf('outer')] },
      { output: 'Answer', subagents: [idOf('gone')] },
    ]);
  });

  it('are kept when their session’s log is gone', () => {
    const { sessions } = readSource(
      writeFiles({ 'renamed.jsonl': subagentLog('a1', [user('Task'), say('Done')]) }),
    );
    expect(sessions).toMatchObject([{ id: idOf('a1'), parent: mainId }]);
  });

  it('are told apart when interleaved in the main file', () => {
    const side = (parentUuid: string | null) => ({ isSidechain: true, parentUuid });
    const records = [
      user('Go'),
      user('One', side(null)),
      user('Two', side(null)),
      say('1', {}, side('u1')),
      say('2', {}, side('u2')),
    ];
    const { sessions } = readSource(writeFiles({ [MAIN]: log(records) }));
    expect(sessions.map(({ id }) => id)).toEqual([mainId, idOf('u1'), idOf('u2')]);
    expect(sessions.flatMap(shapeOf)).toEqual(['prompt', 'prompt step', 'prompt step']);
  });

  it('report back from the background in a turn of their own', () => {
    const session = read(
      user('Go'),
      run('Agent', { prompt: 'Count' }, 'Async agent launched', { status: 'async_launched', agentId: 'a1' }),
      say('Started'),
      user(
        '<task-notification><task-id>a1</task-id><summary>Ended</summary><result>A </result> tag</result></task-notification>',
      ),
      say('Three'),
    );
    expect(session.turns[1]!.entries[0]).toMatchObject({
      label: 'Ended',
      text: 'A </result> tag',
      subagent: idOf('a1'),
    });
  });
});

describe('saved outputs', () => {
  const saved = (path: string) =>
    run(
      'Bash',
      { command: 'ls' },
      `<persisted-output>\nFull output saved to: ${path}\n\nPreview (first 2KB):\nstart\n</persisted-output>`,
    );
  const folder = writeFiles({
    [MAIN]: log([user('Go'), saved('C:\\elsewhere\\b1.txt'), saved('../../outside.txt')]),
    [`${SESSION}/subagents/agent-a1.jsonl`]: subagentLog('a1', [user('Task'), saved('/elsewhere/b1.txt')]),
    [`${SESSION}/tool-results/b1.txt`]: 'start and end',
    [`${SESSION}/tool-results/printed-log.txt`]: log([user('Another session')], { sessionId: 'other' }),
    'outside.txt': 'not this session’s',
  });

  it('come only from the session’s own folder', () => {
    expect(readSource(folder).sessions.flatMap(callsIn)).toMatchObject([
      { output: 'start and end' },
      { output: 'start', truncated: true },
      { output: 'start and end' },
    ]);
  });

  it('belong to the group, and are no logs', () => {
    expect(groupsIn(folder).map(({ files }) => files.length)).toEqual([4]);
  });
});

describe('titles', () => {
  const summary = (text: string, leafUuid: string) => toJsonl([{ type: 'summary', summary: text, leafUuid }]);
  const own = log([user('Go'), say('Done')]);
  const other = log([user('Other')], { sessionId: 'other' }, 'o');

  it('prefer the user’s to the model’s', () => {
    expect(
      read(user('Go'), { type: 'custom-title', customTitle: 'Mine' }, { type: 'ai-title', aiTitle: 'Its' })
        .title,
    ).toBe('Mine');
  });

  it.each(['', other])('come from a summary in another file (%#)', (rest) => {
    const { sessions, problems } = readSource(
      writeFiles({ [MAIN]: own, 'other.jsonl': summary('Found', 'u1') + rest }),
    );
    expect(sessions.map(({ title }) => title)).toEqual(rest ? ['Found', undefined] : ['Found']);
    expect(problems).toEqual([]);
  });

  it('that a log holds for itself do not change its neighbours’ plans', () => {
    const folder = writeFiles({ [MAIN]: own });
    const [before] = groupsIn(folder);
    writeFiles({ 'other.jsonl': summary('Own', 'o0') + other }, folder);
    expect(groupsIn(folder)[0]).toEqual(before);
    expect(readSource(folder).sessions[1]!.title).toBe('Own');
  });
});

it('reports a session without a turn', () => {
  const { sessions, problems } = readSource(writeFiles({ [MAIN]: log([slash('clear')]) }));
  expect([sessions, problems]).toMatchObject([[], [{ severity: 'note' }]]);
});

it('reports a log whose conversation is in a shape it does not know', () => {
  const files = { [MAIN]: log([user('Go')]), 'new.jsonl': log([{ type: 'utterance', text: 'Hi' }]) };
  expect(readSource(writeFiles(files)).problems).toMatchObject([
    { file: expect.stringContaining('new.jsonl') },
  ]);
});

it('looks only in the projects folder of a home', () => {
  const home = writeFiles({
    '.credentials.json': '{}',
    [`projects/p/${MAIN}`]: log([user('Go')]),
    'debug/copy.jsonl': log([user('No')]),
  });
  expect(groupsIn(home)).toHaveLength(1);
});
