import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { share } from '../../../src/archive/threads/share.ts';

const upTo = (length) => Array.from({ length }, (_, index) => index);

async function afterTurns(count) {
  for (let turn = 0; turn < count; turn++) await setImmediate();
}

it('runs each input once and keeps the order, however slow the threads are', async () => {
  const turns = fc.nat(6);
  await fc.assert(
    fc.asyncProperty(
      fc.array(turns, { maxLength: 150, size: 'max' }),
      fc.array(turns, { maxLength: 3 }),
      async (delays, slownesses) => {
        const ran = [];
        const run = (slowness) => async (input) => {
          ran.push(input);
          await afterTurns(delays[input] * slowness);
          return input * 2;
        };
        const inputs = upTo(delays.length);
        const others = slownesses.map(run);
        expect(await Array.fromAsync(share(inputs, run(1), others))).toEqual(
          inputs.map((input) => [input, input * 2]),
        );
        expect(ran).toEqual(inputs);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

it('gives a thread that is still starting only two tasks', async () => {
  const starting = async () => afterTurns(200).then(() => 'starting');
  const ready = async () => afterTurns(9).then(() => 'ready');
  const results = await Array.fromAsync(share(upTo(60), async () => 'here', [starting, ready]));
  const done = Object.groupBy(results, ([, where]) => where);
  expect(done.starting).toHaveLength(2);
  expect(Math.min(done.ready.length, done.here.length)).toBeGreaterThan(2);
});

it('shares even two tasks', async () => {
  const results = await Array.fromAsync(
    share(upTo(2), async () => 'here', [async () => afterTurns(9).then(() => 'there')]),
  );
  expect(results.map(([, where]) => where)).toEqual(['there', 'here']);
});

it('runs only so far ahead of a slow task', async () => {
  let [started, startedBeforeItEnded] = [0, 0];
  const run = async (input) => {
    started++;
    if (input === 3) await afterTurns(500).then(() => (startedBeforeItEnded = started));
  };
  await Array.fromAsync(share(upTo(400), run, [run]));
  expect(startedBeforeItEnded).toBeLessThan(100);
  expect(started).toBe(400);
});

it('throws the first failure in its turn, once nothing is running any more', async () => {
  let running = 0;
  const run = (turns) => async (input) => {
    running++;
    await afterTurns(turns);
    running--;
    if (input >= 20) throw new Error(`No ${input}`);
  };
  const seen = [];
  const consume = async () => {
    for await (const [input] of share(upTo(200), run(0), [run(5)])) seen.push(input);
  };
  await expect(consume()).rejects.toThrow('No 20');
  expect(seen).toEqual(upTo(20));
  expect(running).toBe(0);
  await afterTurns(10);
  expect(running).toBe(0);
});
