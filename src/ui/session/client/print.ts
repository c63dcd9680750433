// A printout has what the chosen depth shows; at Full, with every card open.
import { currentDepth } from './depth.ts';
import { all, sayLoadFailed } from './dom.ts';
import { loadAll } from './slots.ts';

export function startPrinting(): void {
  let opened: HTMLDetailsElement[] = [];
  addEventListener('beforeprint', () => {
    // Printing from the browser's menu cannot wait for this, but a second try will have everything.
    loadAll().catch(sayLoadFailed);
    opened = all(
      currentDepth() === 'full' ? ':is(.rail, .work, .row, .divider):not([open])' : '.rail:not([open])',
    );
    for (const fold of opened) fold.open = true;
  });
  addEventListener('afterprint', () => opened.forEach((fold) => (fold.open = false)));
  addEventListener('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== 'p' || !document.querySelector('[data-slot]'))
      return;
    event.preventDefault();
    loadAll().then(() => print(), sayLoadFailed);
  });
}
