import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import type { SessionTree } from '../../../src/model/session.ts';
import type { Turn } from '../../../src/model/turn.ts';
import { placedCalls, subtrees } from '../../../src/model/walk.ts';
import { EVEN_STEP } from '../../../src/analysis/replay/log-clock.ts';
import { momentAt, timeOf } from '../../../src/analysis/replay/moment.ts';
import { frameAt, type Timeline, timelineOf } from '../../../src/analysis/replay/timeline.ts';
import { prompt, session, shell, step, text, tree, turn } from '../../builders.ts';
import { anyTree, delegated, exchange, ran, streamed, T } from './sessions.ts';

const timeline = (turns: Turn[], ...children: SessionTree[]) =>
  timelineOf(tree(session(turns), ...children), 1200);
const child = (id: string, turns: Turn[], ...children: SessionTree[]) =>
  tree(session(turns, { id }), ...children);
const listing = ({ cues, starts }: Timeline) =>
  cues.map(({ place, settles }, index) => `${starts[index]!.time} ${place.anchor}${settles ? ' done' : ''}`);
const pauses = ({ beats }: Timeline) => beats.flatMap(({ pause }) => pause ?? []);
const asked = prompt('Go', { at: T });
const seeded = { seed: 4, numRuns: 150 };

describe('timing', () => {
  test('text arrives at the rhythm of its chunks, in their proportions', () => {
    const played = timeline([
      turn([asked, step([streamed('Masked', T + 500, [40, 0, 300], [10, 20, 20, 50])], { at: T + 900 })]),
    ]);
    expect([500, 539, 540, 839, 840].map((time) => frameAt(played, time).share)).toEqual([
      0.1, 0.1, 0.5, 0.5, 1,
    ]);
    expect(frameAt(played, 499).cue).toMatchObject({ place: { anchor: 't1' }, timing: 'chunks' });
  });

  test('with message times only, a message appears whole', () => {
    const played = timeline([exchange(T, T + 800)]);
    expect(listing(played)).toEqual(['0 t1', '800 t1-s1']);
    expect(frameAt(played, 800)).toMatchObject({ share: 1, ended: true, cue: { timing: 'messages' } });
  });

  test('pauses above the ceiling are shortened, and labelled above four times the ceiling', () => {
    const played = timeline([exchange(T, T + 4800), exchange(T + 9601, T + 849_601)]);
    expect(listing(played)).toEqual(['0 t1', '1200 t1-s1', '2400 t2', '3600 t2-s1']);
    expect([600, 1800, 3000, 3600].map((time) => frameAt(played, time).pause)).toEqual([
      undefined,
      4801,
      840_000,
      undefined,
    ]);
  });

  test.each([
    ['absent', [undefined, undefined, undefined, undefined]],
    ['zero', [0, 0, 0, 0]],
    ['all the same', [T, T, T, T]],
    ['running backwards', [T, T - 60_000, T - 120_000, T - 180_000]],
  ])('times that are %s give even steps', (_, [a, b, c, d]) => {
    const played = timeline([exchange(a, b), exchange(c, d)]);
    expect(played.beats.map(({ time }) => time / EVEN_STEP)).toEqual([0, 1, 2, 3]);
    expect(played.cues[0]!.timing).toBe('none');
    expect(pauses(played)).toEqual([]);
  });

  test('a time that lies far back neither stalls the rest nor invents a pause', () => {
    const played = timeline([
      exchange(T, T + 100),
      exchange(T - 3_600_000, T + 400),
      exchange(T + 500, T + 600),
    ]);
    expect(played.beats.map(({ time }) => time)).toEqual([0, 100, 800, 1100, 1200, 1300]);
    expect(pauses(played)).toEqual([]);
  });
});

describe('calls', () => {
  test('run until their results, which come in their own order', () => {
    const played = timeline([turn([asked, step([ran(100, 900), ran(110, 300)], { at: T + 100 })])]);
    expect(listing(played)).toEqual([
      '0 t1',
      '100 t1-s1-c1',
      '110 t1-s1-c2',
      '300 t1-s1-c2 done',
      '900 t1-s1-c1 done',
    ]);
    const running = (time: number) => frameAt(played, time).cue.running.map(({ anchor }) => anchor);
    expect([200, 400, 900].map(running)).toEqual([['t1-s1-c1', 't1-s1-c2'], ['t1-s1-c1'], []]);
    expect(frameAt(played, 900).cue.edge.anchor).toBe('t1-s1-c2');
  });

  test('a failed attempt streams, fails, and is followed by the retry', () => {
    const half = {
      type: 'text' as const,
      text: 'Ha',
      stream: { startedAt: T + 100, gaps: [50], lengths: [1, 1] },
    };
    const played = timeline([
      turn([asked, step([text('Hello')], { at: T + 900, attempts: [{ at: T + 400, blocks: [half] }] })]),
    ]);
    expect(frameAt(played, 120)).toMatchObject({
      share: 0.5,
      cue: { place: { attempt: 0, block: 0 }, running: [{ attempt: 0 }] },
    });
    expect(frameAt(played, 500).cue).toMatchObject({ settles: true, running: [] });
  });

  test('subagents play inside their call at any depth, and their time is not waited for twice', () => {
    const inner = child('b', [exchange(T + 400, T + 1400)]);
    const outer = child(
      'a',
      [turn([prompt('Task', { at: T + 200 }), step([delegated('b', 300, 1500)], { at: T + 300 })])],
      inner,
    );
    const played = timeline([turn([asked, step([delegated('a', 100, 1600)], { at: T + 100 })])], outer);
    expect(listing(played)).toEqual([
      '0 t1',
      '100 t1-s1-c1',
      '200 a--t1',
      '300 a--t1-s1-c1',
      '400 b--t1',
      '1400 b--t1-s1',
      '1500 a--t1-s1-c1 done',
      '1600 t1-s1-c1 done',
    ]);
    expect(frameAt(played, 1400).cue.running).toHaveLength(2);
    expect(frameAt(played, 1500).cue.edge.anchor).toBe('a--t1-s1-c1');
  });

  test('after a background subagent the parent keeps its own rhythm', () => {
    const main = turn([
      asked,
      step([delegated('a', 100, 150)], { at: T + 100 }),
      step([text('Started.')], { at: T + 450 }),
    ]);
    const played = timeline([main], child('a', [exchange(T + 200, T + 1000)]));
    expect(listing(played).slice(3)).toEqual(['1000 a--t1-s1', '1050 t1-s1-c1 done', '1350 t1-s2']);
  });
});

test('marks show work items, turns, failures and commits', () => {
  const commit = shell('git commit -m "Fix rounding"', '[main 1a2b3c4] Fix rounding');
  const whole = tree(
    session([
      turn([
        prompt('Fix the rounding of invoice totals'),
        step([shell('npm test | tail', 'Tests  1 failed | 3 passed (4)')]),
      ]),
      turn([prompt('continue'), step([shell('make', '', 2)]), step([commit])]),
    ]),
  );
  expect(
    timelineOf(whole, 1200, journalOf(whole)).marks.map(({ kind, text: words }) => [kind, words]),
  ).toEqual([
    ['item', 'Fix the rounding of invoice totals'],
    ['failure', undefined],
    ['turn', 'continue'],
    ['failure', undefined],
    ['commit', 'Fix rounding'],
  ]);
});

test('an address that is gone leads to what held it', () => {
  const played = timeline([exchange(T, T + 100), exchange(T + 200, T + 300)]);
  expect(timeOf(played, { anchor: 't2-s7-c1', offset: 50 })).toBe(200);
  expect(timeOf(played, { anchor: 't9', offset: 0 })).toBeUndefined();
  expect(timeOf(played, { anchor: 't2', offset: NaN })).toBe(200);
});

describe('for any session', () => {
  const anyCeiling = fc.integer({ min: 1, max: 5000 });

  test('time rises, no wait passes the ceiling, and text only grows', async () => {
    await fc.assert(
      fc.property(anyTree, anyCeiling, (whole, ceiling) => {
        const { beats, ends } = timelineOf(whole, ceiling);
        const faulty = beats.slice(1).filter((beat, index) => {
          const before = beats[index]!;
          const wait = beat.time - before.time;
          return !(wait > 0 && wait <= ceiling) || (beat.cue === before.cue && beat.share < before.share);
        });
        expect(faulty).toEqual([]);
        expect(ends.every(({ share }) => share === 1)).toBe(true);
      }),
      seeded,
    );
  });

  test('every call starts once and ends once', async () => {
    await fc.assert(
      fc.property(anyTree, (whole) => {
        const { cues } = timelineOf(whole, 1200);
        const calls = subtrees(whole).flatMap((each) => each.session.turns.flatMap(placedCalls));
        const anchors = (settled: boolean) =>
          cues
            .filter(({ place, settles = false }) => place.isCall && settles === settled)
            .map(({ place }) => place.anchor)
            .sort();
        expect(new Set(anchors(false)).size).toBe(calls.length);
        expect(anchors(true)).toEqual(anchors(false));
        expect(cues.at(-1)!.running).toEqual([]);
      }),
      seeded,
    );
  });

  test('a moment shows the same thing under another ceiling', async () => {
    await fc.assert(
      fc.property(anyTree, anyCeiling, anyCeiling, fc.nat(1000), (whole, first, second, permille) => {
        const [here, there] = [timelineOf(whole, first), timelineOf(whole, second)];
        const time = (here.duration * permille) / 1000;
        const { index, share } = frameAt(here, time);
        expect(frameAt(there, timeOf(there, momentAt(here, time))!)).toMatchObject({ index, share });
      }),
      seeded,
    );
  });
});

test('a moment holds when a subagent before it and the session after it grow', () => {
  const main = [
    turn([asked, step([delegated('a', 100, 150)], { at: T + 100 })]),
    turn([
      prompt('More', { at: T + 2000 }),
      step([streamed('Yes', T + 2100, [100, 100], [1, 1, 2])], { at: T + 2300 }),
    ]),
  ];
  const task = exchange(T + 110, T + 140);
  const before = timeline(main, child('a', [task]));
  const after = timeline(
    [...main, exchange(T + 5000, T + 6000)],
    child('a', [task, exchange(T + 7000, T + 8000)]),
  );
  const moment = momentAt(before, before.duration - 50);
  expect(moment).toEqual({ anchor: 't2-s1', offset: 150 });
  expect(frameAt(after, timeOf(after, moment)!)).toMatchObject({
    share: 0.5,
    cue: { place: { anchor: 't2-s1' } },
  });
});
