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

/** Not by a selector, which would go through everything inside them at each scroll. */
export const ownTurns = (): HTMLElement[] =>
  [...(document.querySelector(TURNS)?.children ?? [])].filter((child): child is HTMLElement =>
    child.classList.contains('turn'),
  );

export const currentTurn = (): HTMLElement | undefined => atReadingLine(ownTurns());

/** What is being read, innermost first. */
function landmarks(): HTMLElement[] {
  const turn = currentTurn();
  if (!turn) return [];
  const entry = atReadingLine(all('.step[id], .call', turn));
  const isInside = turn.getBoundingClientRect().top < readingLine();
  return entry && isInside && entry.getBoundingClientRect().top < innerHeight ? [entry, turn] : [turn];
}

export function keepingPlace(change: () => void): void {
  const places = landmarks().map((element) => ({ id: element.id, top: element.getBoundingClientRect().top }));
  const isAtTop =
    places.length === 0 || document.querySelector(TURNS)!.getBoundingClientRect().top > readingLine();
  change();
  for (const [index, { id, top }] of (isAtTop ? [] : places).entries()) {
    const element = document.getElementById(id);
    if (!element || !isShown(element)) continue;
    // When the step being read has folded away, its turn takes the place.
    return scrollBy(0, element.getBoundingClientRect().top - (index > 0 ? readingLine() : top));
  }
}

const SETTLING_FRAMES = 4;
let scrolls = 0;

/** Turns off screen have estimated heights, so a jump is repeated while those around the target are laid out. */
export async function scrollToElement(
  element: Element,
  block: ScrollLogicalPosition = 'start',
): Promise<void> {
  const own = ++scrolls;
  for (let frame = 0; frame < SETTLING_FRAMES && own === scrolls; frame++) {
    element.scrollIntoView({ block });
    await new Promise(requestAnimationFrame);
  }
}
