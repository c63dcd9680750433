// The service worker's key. The browser stops an idle worker, which then has to find the key again.
import { rememberedKey } from './device.ts';
import { send } from './messages.ts';
import { root, scope } from './worker-scope.ts';

/** How long a busy or frozen tab may hold up a request. */
const PATIENCE_MS = 1500;

let held: string | undefined;
/** Set from when a door hands over the key until its page has been asked for. */
let isFresh = false;
let timesSet = 0;

export function setKey(key: string | undefined): void {
  held = key;
  timesSet++;
  isFresh = true;
}

async function askTabs(): Promise<string | undefined> {
  const answers = (await scope.clients.matchAll()).map(
    async (tab) => (await send(tab, { type: 'key?' })) ?? Promise.reject(),
  );
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([Promise.any(answers).catch(() => undefined), timeout]);
}

export async function currentKey(isNavigation: boolean = false): Promise<string | undefined> {
  if (isNavigation) {
    // A key that is not remembered ends with the last tab, not when the browser gets round to stopping the worker.
    if (!isFresh && (await scope.clients.matchAll()).length === 0) held = undefined;
    isFresh = false;
  }
  if (held) return held;
  const before = timesSet;
  const found = (await rememberedKey(root)) ?? (await askTabs());
  // A sign-out or a new key that came during the search stands.
  if (timesSet === before) held ??= found;
  return held;
}
