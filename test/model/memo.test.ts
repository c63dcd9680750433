import { expect, it, vi } from 'vitest';
import { memoised } from '../../src/model/memo.ts';

it('derives once for each object, even when the result is undefined', () => {
  const derive = vi.fn(({ size }) => size);
  const sizeOf = memoised(derive);
  const [first, second] = [{ size: 1 }, {}];
  expect([first, second, first, second].map((each) => sizeOf(each))).toEqual([1, undefined, 1, undefined]);
  expect(derive).toHaveBeenCalledTimes(2);
});

it('leaves no trace in the object, and none in a copy', () => {
  const sizeOf = memoised(({ size }) => size);
  const owner = { size: 1 };
  sizeOf(owner);
  expect(Reflect.ownKeys(owner)).toEqual(['size']);
  expect(sizeOf({ ...owner, size: 2 })).toBe(2);
});

it('keeps two functions apart, and tries again after a failure', () => {
  const owner = [];
  const derive = vi
    .fn()
    .mockImplementationOnce(() => JSON.parse(''))
    .mockReturnValue('first');
  const [first, second] = [memoised(derive), memoised(() => 'second')];
  expect(() => first(owner)).toThrow(SyntaxError);
  expect([first(owner), second(owner)]).toEqual(['first', 'second']);
});
