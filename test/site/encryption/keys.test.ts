import { expect, test, vi } from 'vitest';
import { currentKey, setKey } from '../../../src/site/encryption/browser/worker-key.ts';
import { saltOf } from '../../../src/site/encryption/key.ts';
import { scratch } from '../../folders.ts';
import { idOf, sourceIdOf } from '../../team.ts';

const remembered = vi.hoisted(() => Promise.withResolvers<string>());
vi.mock('../../../src/site/encryption/browser/device.ts', () => ({
  rememberedKey: () => remembered.promise,
}));
vi.mock('../../../src/site/encryption/browser/worker-scope.ts', () => ({ root: '', scope: {} }));

test('a key that the worker finds after a sign-out is not kept', async () => {
  const search = currentKey();
  setKey(undefined);
  remembered.resolve('old key');
  expect(await search).toBeUndefined();
});

test('archives with no session of their own get salts of their own', () => {
  const families = [{ members: [{ id: idOf(1), sourceId: sourceIdOf(1) }] }];
  const saltsOf = (demo: boolean, families: object[]) =>
    new Set([1, 2].map(() => saltOf({ workspace: { demo, settings: {} }, families } as any, scratch()))).size;
  expect([saltsOf(false, families), saltsOf(true, families), saltsOf(false, [])]).toEqual([1, 2, 2]);
});
