// The build's key: its salt, and the cache that spares a rebuild the slow derivation.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Archive } from '../../archive/catalog/archive.ts';
import { cacheFolder } from '../../archive/workspace/user-folders.ts';
import { hashOf, keyOf, readText } from '../../system/files.ts';
import { type Bytes, Cipher, deriveKey, ITERATIONS } from './cipher.ts';
import { hasOpaqueId } from './doors.ts';
import { type Lock, LOCK_FILE } from './layout.ts';
import { FEWEST_GUESSES, strengthOf } from './passphrase.ts';

export interface SiteKey {
  key: Bytes;
  salt: string;
}

function publishedSalt(outDir: string): string | undefined {
  try {
    return (JSON.parse(readText(join(outDir, LOCK_FILE))) as Lock).salt;
  } catch {
    return undefined;
  }
}

/**
 * It must differ between archives and stay the same between builds, on any machine. Without the setting, the
 * first session's id is the one such value that an archive has, and the demo's are the same everywhere.
 */
export function saltOf({ workspace, families }: Archive, outDir: string): string {
  const first = workspace.demo ? undefined : families.map(({ members }) => members[0]).find(hasOpaqueId);
  return workspace.settings.salt ?? publishedSalt(outDir) ?? keyOf('salt', first?.id ?? randomUUID());
}

/**
 * The cached key is sealed with a quick hash of the passphrase, so its file would let guesses be checked quickly.
 * It therefore lies in the user's own folder, not in the archive's cache that CI keeps, and is written only for a
 * passphrase that is strong enough without the slow derivation.
 */
export async function siteKey(passphrase: string, archive: Archive, outDir: string): Promise<SiteKey> {
  const salt = saltOf(archive, outDir);
  const file = join(cacheFolder(), 'keys', hashOf(salt));
  const wrapper = new Cipher(hash('sha256', JSON.stringify([salt, passphrase]), 'buffer'));
  const cached = existsSync(file) && (await wrapper.open(salt, readFileSync(file)));
  if (cached) return { key: cached, salt };

  const [key, guesses] = await Promise.all([deriveKey(passphrase, salt), strengthOf(passphrase)]);
  if (guesses >= FEWEST_GUESSES * ITERATIONS) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, await wrapper.seal(salt, key), { mode: 0o600 });
  }
  return { key, salt };
}
