import { join } from 'node:path';
import { vi } from 'vitest';
import { Cipher, deriveKey } from '../../../src/site/encryption/cipher.ts';
import { storedPath } from '../../../src/site/encryption/layout.ts';
import { PASSPHRASE_VARIABLE } from '../../../src/site/encryption/passphrase.ts';
import { readJson, succeed } from '../../cli.ts';

export function buildEncrypted(folder: string, passphrase: string, ...args: string[]) {
  vi.stubEnv(PASSPHRASE_VARIABLE, passphrase);
  try {
    return succeed(folder, 'build', '--encrypt', ...args);
  } finally {
    vi.unstubAllEnvs();
  }
}

/** The file in `dist` that holds `path`. */
export async function storedFile(folder: string, passphrase: string, path: string) {
  const key = await deriveKey(passphrase, readJson(folder, 'dist/lock.json').salt);
  return join(folder, 'dist', storedPath(new Cipher(key), path));
}
