import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { SiteFiles } from '../../../src/site/encryption/browser/files.ts';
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

const cipherOf = async (folder: string, passphrase: string) =>
  new Cipher(await deriveKey(passphrase, readJson(folder, 'dist/lock.json').salt));

/** Opens the files of `dist` by their plain paths, with the service worker's code. */
export async function openEncrypted(folder: string, passphrase: string) {
  const fromDisk = async (path: string) => {
    const file = join(folder, 'dist', path);
    return existsSync(file) ? new Response(readFileSync(file)) : new Response(null, { status: 404 });
  };
  const files = new SiteFiles(await cipherOf(folder, passphrase), fromDisk);
  return (path: string) => files.open(path, 'default');
}

export async function readEncrypted(folder: string, passphrase: string, path: string) {
  const file = await (await openEncrypted(folder, passphrase))(path);
  return Buffer.from(await file.read(0, file.size)).toString();
}

/** The file in `dist` that holds `path`. */
export async function storedFile(folder: string, passphrase: string, path: string) {
  return join(folder, 'dist', storedPath(await cipherOf(folder, passphrase), path));
}
