import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { defineTask, outputOf, serveTasks } from '../../../src/archive/threads/task.ts';
import { UserError } from '../../../src/model/errors.ts';

async function acrossThreads(work) {
  const { run } = serveTasks([defineTask('work', async () => work)]);
  return outputOf(structuredClone(await run({ name: 'work', input: 2 })));
}

it('brings back the output', async () => {
  expect(await acrossThreads((_, input) => input * 2)).toBe(4);
});

it('keeps a UserError one, whatever its class is called', async () => {
  class Refusal extends UserError {
    name = 'Refusal';
  }
  const refused = acrossThreads(() => Promise.reject(new Refusal('Choose another.')));
  await expect(refused).rejects.toThrow(new UserError('Choose another.'));
});

it('keeps the code and stack of a system error', async () => {
  await expect(acrossThreads(() => readFileSync('no/such/file'))).rejects.toMatchObject({
    code: 'ENOENT',
    stack: expect.stringContaining('readFileSync'),
  });
});
