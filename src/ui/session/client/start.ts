import { startDepths } from './depth.ts';
import { sayLoadFailed } from './dom.ts';
import { startHistory } from './history.ts';
import { startLinks } from './links.ts';
import { startOutline } from './outline.ts';
import { scrollToElement } from './place.ts';
import { startPrinting } from './print.ts';
import { locate } from './reveal.ts';
import { startShortcuts } from './shortcuts.ts';

/** All that works in a file on its own, with no request. Resolves as `startLinks` does. */
export function startSession(): Promise<boolean> {
  startHistory();
  startDepths((address) =>
    locate(address).then((element) => element && scrollToElement(element), sayLoadFailed),
  );
  startOutline();
  startShortcuts();
  startPrinting();
  return startLinks();
}
