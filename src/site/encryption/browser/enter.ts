// From a door to the page behind it.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { UNLOCK } from '../../../model/words/index.ts';
import { deriveKey, KEY_BYTES } from '../cipher.ts';
import { fits, FORMAT, type Lock, PUBLIC_FILES } from '../layout.ts';
import { cipherOf, fetchLock, remember, rememberedKey } from './device.ts';
import { send } from './messages.ts';
import { ATTEMPTS, holdKey, root, signOut, tabKey } from './tab-key.ts';

export type Word = keyof typeof UNLOCK.en;

/** Why the reader cannot go on. Any other error means that the browser lacks something. */
export class Refusal extends Error {
  declare message: Word;
}

export const reasonOf = (error: unknown): Word => (error instanceof Refusal ? error.message : 'unsupported');

const MOST_ATTEMPTS = 4;
const ATTEMPTS_MS = 20_000;

/** A browser that is set to bypass service workers would come back to the door for ever. */
function refuseToCircle(): void {
  const times = JSON.parse(sessionStorage.getItem(ATTEMPTS) ?? '[]') as number[];
  const recent = times.filter((time) => Date.now() - time < ATTEMPTS_MS);
  if (recent.length >= MOST_ATTEMPTS) throw new Refusal('unsupported');
  sessionStorage.setItem(ATTEMPTS, JSON.stringify([...recent, Date.now()]));
}

async function currentLock(): Promise<Lock> {
  const lock = await fetchLock(root).catch((error: unknown) => {
    throw new Refusal(error instanceof SyntaxError ? 'damaged' : 'unreachable');
  });
  if (lock?.format !== FORMAT) throw new Refusal('damaged');
  return lock;
}

const opens = (key: string, lock: Lock): boolean =>
  RegExp(`^[\\da-f]{${KEY_BYTES * 2}}$`).test(key) && fits(cipherOf(key), lock);

async function startWorker(): Promise<ServiceWorker> {
  const registration = await navigator.serviceWorker.register(root + PUBLIC_FILES.worker);
  const worker = (registration.installing ?? registration.waiting ?? registration.active)!;
  // Not `ready`, which never comes for a door outside the worker's scope, such as `/archive` without its slash.
  while (worker.state !== 'activated') {
    if (worker.state === 'redundant') throw new Refusal('unreachable');
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
  }
  return worker;
}

async function enter(key: string): Promise<void> {
  refuseToCircle();
  holdKey(key);
  if (await rememberedKey(root)) await remember(root, key);
  await send(await startWorker(), { type: 'key', key });
  const target = location.href.startsWith(root) ? location.href : root + location.search + location.hash;
  // Going to the address that is shown would only scroll, and a reload would not go to its anchor.
  history.replaceState(null, '', '?opening');
  location.replace(target);
}

export async function enterWithPassphrase(passphrase: string, keep: boolean): Promise<void> {
  const lock = await currentLock();
  const key = bytesToHex(await deriveKey(passphrase, lock.salt));
  if (!opens(key, lock)) throw new Refusal('wrong');
  if (keep) await remember(root, key);
  await enter(key);
}

/** False if there is no key to try. */
export async function enterWithoutAsking(invited: string | undefined): Promise<boolean> {
  const known = [tabKey(), await rememberedKey(root)].filter((key) => key !== undefined);
  if (invited === undefined && known.length === 0) return false;
  const lock = await currentLock();
  const key = [invited, ...known].find((each) => each && opens(each, lock));
  if (key) return enter(key).then(() => true);
  await signOut();
  throw new Refusal(invited === undefined ? 'changed' : 'oldInvite');
}
