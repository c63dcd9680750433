// Where the reader is, and keeping them there while the page changes.
import { all, TURNS } from './dom.ts';

/** The height below which nothing sticky covers the page. */
export const readingLine = (): number =>
  parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;

export const isShown = (element: Element): boolean =>
  element.checkVisibility?.() ?? element.getClientRects().length > 0;

/** Of elements in page order, the first shown one that reaches below the reading line, or else the last. */
export function atReadingLine(elements: HTMLElement[]): HTMLElement | undefined {
  const line = readingLine() + 8;
  let found: HTMLElement | undefined;
  let [low, high] = [0, elements.length - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    let shown = middle;
    while (shown >= low && !isShown(elements[shown]!)) shown--;
    const element = shown >= low ? elements[shown] : undefined;
    if (element && element.getBoundingClientRect().bottom > line) [found, high] = [element, shown - 1];
    else low = middle + 1;
  }
  return found ?? elements.findLast(isShown);
}

/** Reads `children`, because a selector would search inside every turn at each scroll. */
export const ownTurns = (): HTMLElement[] =>
  [...(document.querySelector(TURNS)?.children ?? [])].filter((child): child is HTMLElement =>
    child.classList.contains('turn'),
  );

export const currentTurn = (): HTMLElement | undefined => atReadingLine(ownTurns());

export function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight && isShown(element);
}

/** What the reader was taken to. Until they move, it matters more than what happens to be at the reading line. */
let pinned: HTMLElement | undefined;

export function pin(element: HTMLElement | undefined): void {
  pinned = element;
  for (const type of ['wheel', 'pointerdown', 'keydown'])
    addEventListener(type, unpin, { capture: true, passive: true });
}

const unpin = (): void => (pinned = undefined);

/** What is being read, innermost first: a step or call, the prompt, work or answer, and the turn. */
export function landmarks(): HTMLElement[] {
  const turn = currentTurn();
  if (!turn || document.querySelector(TURNS)!.getBoundingClientRect().top > readingLine()) return [];
  const part = atReadingLine(all(':scope > *', turn));
  const step = part?.matches('.work[open]') ? atReadingLine(all('.step[id], .call', part)) : undefined;
  return [step, part, turn].filter((each) => each !== undefined);
}

export function keepingPlace(change: () => void): void {
  const held = pinned && scrollY > 0 && isOnScreen(pinned) ? [pinned, ...landmarks()] : landmarks();
  const places = held.map((element) => ({ element, top: element.getBoundingClientRect().top }));
  change();
  let isFoldedAway = false;
  for (const { element, top } of places) {
    const now = element.isConnected ? element : document.getElementById(element.id);
    // When the step being read has folded away, its fold takes the place.
    if (now && isShown(now))
      return scrollBy(
        0,
        now.getBoundingClientRect().top - (isFoldedAway ? Math.max(top, readingLine()) : top),
      );
    isFoldedAway ||= now !== null;
  }
}

const SETTLING_FRAMES = 4;
let scrolls = 0;

/** Turns off screen have estimated heights, so a jump is repeated while those around the target are laid out. */
async function jump(element: HTMLElement, scroll: () => void): Promise<void> {
  const own = ++scrolls;
  pin(element);
  for (let frame = 0; frame < SETTLING_FRAMES && own === scrolls; frame++) {
    scroll();
    await new Promise(requestAnimationFrame);
  }
}

export const scrollToElement = (
  element: HTMLElement,
  block: ScrollLogicalPosition = 'start',
): Promise<void> => jump(element, () => element.scrollIntoView({ block }));

/** Puts an element `top` pixels below the top of the screen. */
export const scrollBackTo = (element: HTMLElement, top: number): Promise<void> =>
  jump(element, () => scrollBy(0, element.getBoundingClientRect().top - top));
