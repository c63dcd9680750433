// All that a page loads of Share until it is used.
import { onClick, sayLoadFailed } from '../session/client/dom.ts';

export function listenForShare(): void {
  onClick(
    '[data-action="share"]',
    () => void import('./share.tsx').then(({ openShare }) => openShare(), sayLoadFailed),
  );
}
