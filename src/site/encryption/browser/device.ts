// What doors, tabs and the service worker share: the lock, and the key that a reader asked this device to remember.
import { hexToBytes } from '@noble/hashes/utils.js';
import { Cipher } from '../cipher.ts';
import { type Lock, LOCK_FILE } from '../layout.ts';

let latest: { key: string; cipher: Cipher } | undefined;

export function cipherOf(key: string): Cipher {
  if (latest?.key !== key) latest = { key, cipher: new Cipher(hexToBytes(key)) };
  return latest.cipher;
}

/** Undefined if the host has none, which means that the site is no longer encrypted. */
export async function fetchLock(root: string): Promise<Lock | undefined> {
  const response = await fetch(root + LOCK_FILE, { cache: 'no-cache' });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`Could not load ${LOCK_FILE} (status ${response.status}).`);
  return response.json();
}

/** Cache storage is the one simple store that a service worker can read too. */
const shelf = (): Promise<Cache> => caches.open('sessionbook.keys');

export const rememberedKey = async (root: string): Promise<string | undefined> =>
  (await (await shelf()).match(root))?.text();

export async function remember(root: string, key: string | undefined): Promise<void> {
  const keys = await shelf();
  await (key ? keys.put(root, new Response(key)) : keys.delete(root));
}
