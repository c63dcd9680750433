import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Clock, Player } from '../../../src/analysis/replay/player.ts';
import { timelineOf } from '../../../src/analysis/replay/timeline.ts';
import { session, tree } from '../../builders.ts';
import { anyTree, exchange, T } from './sessions.ts';

function setUp(whole = tree(session([exchange(T, T + 1000), exchange(T + 2000, T + 3000)]))) {
  let now = 0;
  const due = new Set<() => void>();
  const clock: Clock = {
    now: () => now,
    nextFrame: (callback) => (due.add(callback), () => due.delete(callback)),
  };
  const pass = (milliseconds: number, frame = 10) => {
    for (let passed = 0; passed < milliseconds; passed += frame) {
      now += frame;
      for (const callback of Array.from(due)) if (due.delete(callback)) callback();
    }
  };
  const timeline = timelineOf(whole, 1200);
  const seen: number[] = [];
  const player: Player = new Player(timeline, clock, () => seen.push(player.time));
  return { player, timeline, pass, due, seen };
}

test('stands still until played, and again when paused', () => {
  const { player, pass, due } = setUp();
  pass(500);
  player.play();
  player.play();
  pass(300);
  player.pause();
  pass(500);
  expect([player.time, player.playing, due.size]).toEqual([300, false, 0]);
});

test('speed scales time from the moment it is set', () => {
  const { player, pass } = setUp();
  player.play();
  pass(100);
  player.speed = 4;
  pass(100);
  expect(player.time).toBe(500);
});

test('stops at the end, and plays again from the start', () => {
  const { player, pass, due, seen } = setUp();
  player.play();
  pass(5000);
  expect([seen.at(-1), player.playing, due.size]).toEqual([3000, false, 0]);
  player.play();
  pass(10);
  expect(player.time).toBe(10);
});

test('misses nothing while the page is hidden or a part is loading', () => {
  const { player, pass } = setUp();
  player.play();
  pass(60_000, 60_000);
  expect(player.time).toBe(250);
  player.held = true;
  pass(1000);
  player.held = false;
  pass(50);
  expect(player.time).toBe(300);
});

test('a step pauses at the nearest stop, and seeking stays within bounds', () => {
  const { player, pass, seen } = setUp();
  player.play();
  pass(1500);
  player.step(-1);
  expect(player.playing).toBe(false);
  player.step(1);
  player.seek(-5);
  player.seek(1e9);
  expect(seen.slice(-4)).toEqual([1000, 2000, 0, 3000]);
});

test('stepping forward and back visits the same stops', async () => {
  await fc.assert(
    fc.property(anyTree, (whole) => {
      const { player, timeline } = setUp(whole);
      const stops = timeline.ends.map(({ time }) => time);
      const walk = (direction: 1 | -1) => stops.slice(1).map(() => (player.step(direction), player.time));
      expect(walk(1)).toEqual(stops.slice(1));
      expect(walk(-1)).toEqual(stops.slice(0, -1).reverse());
    }),
    { seed: 4, numRuns: 50 },
  );
});
