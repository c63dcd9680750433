import { expect, it } from 'vitest';
import { parsePlaces, turnsAt } from '../../../src/analysis/export/places.ts';
import { placedCalls } from '../../../src/model/walk.ts';
import { prompt, session, shell, step, turn } from '../../builders.ts';

const one = turn([prompt('Look'), step([shell('a')]), step([shell('b'), shell('c')])]);
const { turns } = session([one, one]);
const callsAt = (text) =>
  turnsAt(turns, parsePlaces(text, turns))
    .flatMap(placedCalls)
    .map(({ anchor }) => anchor);

it.each([
  ['t2-s2-c2', ['t2-s2-c2']],
  ['#t1-s2', ['t1-s2-c1', 't1-s2-c2']],
  ['t2-s1, t1-s2-c1', ['t1-s2-c1', 't2-s1-c1']],
  ['t2,t2-s1', ['t2-s1-c1', 't2-s2-c1', 't2-s2-c2']],
])('reads %s', (text, anchors) => expect(callsAt(text)).toEqual(anchors));

it('reads a range with or without the t', () => expect(callsAt('t1-t2')).toEqual(callsAt('1-')));

it.each([
  ['t3-s1', 'There is no turn 3.'],
  ['t1-s9', 'Turn 1 has steps 1-2.'],
  ['t1-s2-c3', 'Step 2 has calls 1-2.'],
])('says what there is in place of %s', (text, message) => expect(() => callsAt(text)).toThrow(message));
