// The key that a tab holds until it is closed. The service worker is stopped when idle, and then asks the tabs for it.
import { remember } from './device.ts';
import { send } from './messages.ts';

/** The site's address. Its scripts lie there. */
export const root = new URL('./', (document.currentScript as HTMLScriptElement).src).href;

const KEY = `sessionbook.key ${root}`;
/** Changes at each sign-out, which thereby reaches the tabs that are asleep or showing another site. */
export const SIGN_OUT = `sessionbook.signOut ${root}`;
/** Counts the times in a row that a door went on to the page, only to be shown again. */
export const ATTEMPTS = `sessionbook.attempts ${root}`;

export function tabKey(): string | undefined {
  const [key, since] = JSON.parse(sessionStorage.getItem(KEY) ?? '[]') as [string?, (string | null)?];
  return since === localStorage.getItem(SIGN_OUT) ? key : undefined;
}

export const holdKey = (key: string): void =>
  sessionStorage.setItem(KEY, JSON.stringify([key, localStorage.getItem(SIGN_OUT)]));

export async function signOut(): Promise<void> {
  sessionStorage.removeItem(KEY);
  await remember(root, undefined);
  const worker = navigator.serviceWorker.controller;
  if (worker) await send(worker, { type: 'key', key: undefined });
  localStorage.setItem(SIGN_OUT, crypto.randomUUID());
}

/** The home page, named as this page was: a bucket may know `index.html` only. */
export const inviteLink = (key: string): string =>
  `${root}${location.pathname.endsWith('/index.html') ? 'index.html' : ''}#key=${key}`;

/** Takes an invite link's key out of the address, before it can be bookmarked or passed on by mistake. */
export function takeInvitedKey(): string | undefined {
  const [, key, anchor] = /^#key=([^&]*)&?(.*)/.exec(location.hash) ?? [];
  if (key === undefined) return undefined;
  history.replaceState(history.state, '', location.pathname + location.search + (anchor ? `#${anchor}` : ''));
  return key;
}
