// Moves about DSH's page. It has no calls for this, so the plugin presses its tabs, as a user would.
import type { SessionState } from './dsh.ts';

const tabsBeside = (label: string): HTMLElement[] => {
  const own = [...document.querySelectorAll('[role="tab"]')].find((tab) => tab.textContent === label);
  return [...(own?.parentElement?.children ?? [])] as HTMLElement[];
};

export function openTab(label: string): void {
  const tab = tabsBeside(label).find(({ textContent }) => textContent === label);
  tab?.click();
  tab?.focus();
}

/** The chat's key for the row that closes a turn. */
const tailKey = (turn: number): string => `9:turn-tail${turn}`;

const rowOf = (key: string): Element | null => document.querySelector(`[data-chat-anchor-key="${key}"]`);

/** The chat draws itself, and goes back to where it was left, before it can be scrolled. */
const SETTLE_MS = 120;

/** False if the chat has not loaded the start of that turn, or marks its rows in some other way. */
export function showInChat(turn: number, chat: SessionState['chat'], ownTab: string): boolean {
  const before = tailKey(turn - 1);
  const [chatTab] = tabsBeside(ownTab);
  if (!chatTab || !chat?.nodes?.get(turn === 1 ? tailKey(1) : before)) return false;
  chatTab.click();
  setTimeout(() => {
    const row =
      turn === 1 ? document.querySelector('[data-chat-anchor-key]') : rowOf(before)?.nextElementSibling;
    if (!(row instanceof HTMLElement)) return;
    row.scrollIntoView({ block: 'start' });
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
  }, SETTLE_MS);
  return true;
}
