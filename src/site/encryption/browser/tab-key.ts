// The key that a tab holds until it is closed. The service worker is stopped when idle, and then asks the tabs for it.
import { pageUrl } from '../../../ui/frame/client/index-links.ts';
import { remember } from './device.ts';
import { type Message, receive, send } from './messages.ts';

/** The site's address. Its scripts lie there. */
export const root = new URL('./', (document.currentScript as HTMLScriptElement).src).href;

const KEY = `sessionbook.key ${root}`;
/** Changes at each sign-out, which thereby reaches the tabs that are asleep or showing another site. */
export const SIGN_OUT = `sessionbook.signOut ${root}`;
/** When doors went on to a page, since one was last shown. */
export const ATTEMPTS = `sessionbook.attempts ${root}`;

export function tabKey(): string | undefined {
  const [key, since] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]') as [string?, (string | null)?];
  return since === localStorage.getItem(SIGN_OUT) ? key : undefined;
}

export const holdKey = (key: string): void =>
  sessionStorage.setItem(KEY, JSON.stringify([key, localStorage.getItem(SIGN_OUT)]));

/** Gives the service worker this tab's key when it asks. */
export function answerWorker(onMessage?: (message: Message) => void): void {
  receive(navigator.serviceWorker, async (message) => {
    onMessage?.(message);
    return tabKey();
  });
  navigator.serviceWorker.startMessages();
}

export async function signOut(): Promise<void> {
  const dropTabsKeys = (): void => localStorage.setItem(SIGN_OUT, crypto.randomUUID());
  sessionStorage.removeItem(KEY);
  // Before, or the worker could get the key back from a tab; and after, for a tab that got it from the worker meanwhile.
  dropTabsKeys();
  await remember(root, undefined);
  const worker = navigator.serviceWorker.controller;
  if (worker) await send(worker, { type: 'key', key: undefined });
  dropTabsKeys();
}

export const inviteLink = (key: string): string => pageUrl(`${root}#key=${key}`);

/** Takes an invite link's key out of the address, before it can be bookmarked or passed on by mistake. */
export function takeInvitedKey(): string | undefined {
  const [, key, anchor] = /^#key=([^&]*)&?(.*)/.exec(location.hash) ?? [];
  if (key === undefined) return undefined;
  history.replaceState(history.state, '', location.pathname + location.search + (anchor ? `#${anchor}` : ''));
  return key;
}
