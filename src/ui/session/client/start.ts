import { startDepths } from './depth.ts';
import { sayLoadFailed } from './dom.ts';
import { startLinks } from './links.ts';
import { startOutline } from './outline.ts';
import { scrollToElement } from './place.ts';
import { startPrinting } from './print.ts';
import { locate } from './reveal.ts';
import { startShortcuts } from './shortcuts.ts';

/** All that works in a file on its own, with no request. Resolves to the target of the page's address. */
export function startSession(): Promise<HTMLElement | undefined> {
  startDepths((turn) =>
    locate(`t${turn}`).then((element) => element && scrollToElement(element), sayLoadFailed),
  );
  startOutline();
  startShortcuts();
  startPrinting();
  return startLinks();
}
