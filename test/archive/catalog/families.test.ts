import { describe, expect, test } from 'vitest';
import { groupFamilies } from '../../../src/archive/catalog/catalog.ts';
import { findCopiedTurns } from '../../../src/archive/catalog/copied-turns.ts';
import { linkSubagents } from '../../../src/archive/catalog/link-subagents.ts';
import { recordOf } from '../../../src/archive/catalog/record.ts';
import { callsOf, stepsOf } from '../../../src/model/walk.ts';
import { call, prompt, session, step, turn } from '../../builders.ts';

describe('families', () => {
  const families = (...headers: object[]) =>
    groupFamilies(headers.map((header) => recordOf(session([], header), '', ''))).map((family) =>
      family.map(({ id, parent }) => (parent ? `${parent}>${id}` : id)),
    );

  test('the caller of a subagent is its parent, whatever the subagent says', () => {
    const headers = [
      { id: 'a', children: ['b', 'd'] },
      { id: 'b', parent: 'a', children: ['c'] },
      { id: 'c', parent: 'a' },
      { id: 'd' },
    ];
    expect(families(...headers)).toEqual([['a', 'a>b', 'b>c', 'a>d']]);
  });

  test('a chain of any depth is one family, whose deepest subagents are siblings', () => {
    const chain = Array.from({ length: 20_000 }, (_, n) => ({
      id: `s${n}`,
      parent: n ? `s${n - 1}` : undefined,
    }));
    const [family, ...others] = families(...chain);
    expect(others).toEqual([]);
    expect(family).toHaveLength(20_000);
    expect(family!.slice(49, 53)).toEqual(['s48>s49', 's49>s50', 's49>s51', 's49>s52']);
  });

  test('orphans and loops of parents lose no session', () => {
    expect(families({ id: 'a', parent: 'gone' }, { id: 'b', parent: 'c' }, { id: 'c', parent: 'b' })).toEqual(
      [['gone>a'], ['c>b', 'b>c']],
    );
  });
});

describe('copied turns', () => {
  const holding = (id: string, ...times: number[]) => ({
    id,
    turns: times.map((time, index) => ({ number: index + 1, uid: `u${time}`, startedAt: time })),
  });

  test.each([
    ['a resume', holding('z', 1, 2), holding('a', 1, 2, 3)],
    ['a fork that both went on from', holding('z', 1, 2, 4), holding('a', 1, 2, 5)],
  ])('%s is credited to the earlier session, in either order', (_, original, copy) => {
    const expected = new Map([['a', { from: 'z', uids: ['u1', 'u2'] }]]);
    expect(findCopiedTurns([original, copy])).toEqual(expected);
    expect(findCopiedTurns([copy, original])).toEqual(expected);
  });
});

test('subagents are linked by call id, then by prompt, passing over a refused call', () => {
  const delegate = (task: string, more = {}) => call({ kind: 'delegate', prompt: task }, more);
  const parent = session([
    turn([
      step([
        delegate('Count', { status: 'denied' }),
        delegate('Count'),
        delegate('Count', { sourceId: 'c3' }),
        delegate('Other'),
      ]),
    ]),
  ]);
  const child = (id: string, more = {}) =>
    session([turn([prompt('Count', { from: 'agent' })])], { id, ...more });
  linkSubagents(parent, [child('first', { parentCall: 'c3' }), child('second')]);
  expect(callsOf(stepsOf(parent.turns[0]!)[0]!).map((each) => each.subagents)).toEqual([
    undefined,
    ['second'],
    ['first'],
    undefined,
  ]);
});
