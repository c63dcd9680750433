import { createDecipheriv, createHash, createHmac, hkdfSync, pbkdf2Sync, randomBytes } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cipher, deriveKey, nonceOf } from '../../../src/site/encryption/cipher.ts';
import { newPassphrase, strengthOf } from '../../../src/site/encryption/passphrase.ts';

const cipher = new Cipher(randomBytes(32));
const content = Buffer.from('The plan');

test('the format is the documented one', async () => {
  const [passphrase, path] = [newPassphrase(), 'notes/plan/index.html'];
  const key = pbkdf2Sync(passphrase, 'salt', 600_000, 32, 'sha256');
  const keyFor = (use: string) => Buffer.from(hkdfSync('sha256', key, '', `sessionbook 1 ${use}`, 32));
  const mac = (use: string, data: Buffer | string) =>
    createHmac('sha256', keyFor(use)).update(data).digest().subarray(0, 12);
  const own = new Cipher(await deriveKey(` ${passphrase}\n`, 'salt'));
  expect(own.disguise('path', path)).toBe(mac('names', `path ${path}`).toString('hex'));

  const sealed = Buffer.from(await own.seal(path, content));
  const nonce = mac('nonces', Buffer.concat([createHash('sha256').update(path).digest(), content]));
  expect(sealed.subarray(0, 12)).toEqual(nonce);
  const decipher = createDecipheriv('aes-256-gcm', keyFor('files'), nonce);
  decipher.setAAD(Buffer.from(path)).setAuthTag(sealed.subarray(-16));
  expect(Buffer.concat([decipher.update(sealed.subarray(12, -16)), decipher.final()])).toEqual(content);
});

test('two files share a nonce only if they have the same path and content', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\0'), maxLength: 2 });
  const nonce = async ([path, body]: [string, string]) =>
    nonceOf(await cipher.seal(path, Buffer.from(body))).join();
  return fc.assert(
    fc.asyncProperty(fc.tuple(text, text), fc.tuple(text, text), async (a, b) => {
      expect((await nonce(a)) === (await nonce(b))).toBe(a.join() === b.join());
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a file opens only whole, at its own path and with its own key', async () => {
  const sealed = await cipher.seal('a', content);
  expect(Buffer.from((await cipher.open('a', sealed))!)).toEqual(content);
  expect(await cipher.open('b', sealed)).toBeUndefined();
  expect(await new Cipher(randomBytes(32)).open('a', sealed)).toBeUndefined();
  for (const at of sealed.keys()) {
    expect(await cipher.open('a', sealed.with(at, sealed[at]! ^ 1))).toBeUndefined();
    expect(await cipher.open('a', sealed.subarray(0, at))).toBeUndefined();
  }
});

test.each([
  'hunter2',
  'Tr0ub4dor&3',
  'a'.repeat(60),
  'passwordpasswordpassword',
  'qwertyuiop1234567890',
  'SessionbookPassword2026!',
  'correct horse battery staple',
])('%s is too weak', (passphrase) => expect(strengthOf(passphrase)).rejects.toThrow('too weak'));

test('a new passphrase is strong', async () => {
  expect(await strengthOf(newPassphrase())).toBeGreaterThan(1e22);
});
