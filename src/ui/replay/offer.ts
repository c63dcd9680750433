// The only part of replay that a page loads before it is asked for.
import { registerShortcuts } from '../frame/client/keys.ts';
import { onClick, sayLoadFailed } from '../session/client/dom.ts';
import type { ReplayPage } from './replay.tsx';

const CONTROL = '[data-action="replay"]';

/** Binds the page's replay controls and the key `p`, and opens a link to a moment. */
export function offerReplay(page: ReplayPage): void {
  const control = document.querySelector<HTMLElement>(CONTROL);
  if (!control) return;
  // A long session's data is slow to load, so pointing at the button starts that. Replay itself reports a failure.
  const prepare = (): void => void page.loadData().catch(() => {});
  const toggle = (): void =>
    void import('./replay.tsx').then(({ toggleReplay }) => toggleReplay(page), sayLoadFailed);
  control.addEventListener('pointerenter', prepare, { once: true });
  onClick(CONTROL, toggle);
  registerShortcuts({ keys: ['p'], label: control.ariaLabel ?? control.textContent.trim(), run: toggle });
  if (new URLSearchParams(location.search).has('replay') || location.hash === '#replay') toggle();
}
