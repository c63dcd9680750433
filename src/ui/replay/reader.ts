// The reader's place and view, on the way into replay and out of it.
import { currentDepth, journalItems, setDepth, setSurface, turnsOfItem } from '../session/client/depth.ts';
import { showsTranscript } from '../session/depths.ts';
import { all, sessionRoot } from '../session/client/dom.ts';
import { atReadingLine, currentTurn, isShown, readingLine } from '../session/client/place.ts';

/** The buttons of the depths that hide the transcript. */
export const LEAVING_BUTTONS = '[data-action="depth"]:is([value="journal"], [value="changes"])';

const ADDRESSED = '.turn, .step[id], .call';

const topOf = (element: Element): number => element.getBoundingClientRect().top;

/** The turn, step or call with the focus if that is in view, or else the one at the reading line. */
export function readersPlace(): HTMLElement | undefined {
  const focused = document.activeElement?.closest<HTMLElement>(ADDRESSED);
  if (focused && topOf(focused) >= 0 && topOf(focused) < innerHeight) return focused;
  const turn = currentTurn();
  const line = readingLine() - 8;
  if (!turn || topOf(turn) >= line) return turn;
  const inner = all(ADDRESSED, turn).filter(isShown);
  // What has scrolled past the line has been read, but a long answer may be all there is on the screen.
  return (
    inner.find((each) => topOf(each) >= line && topOf(each) < innerHeight / 2) ??
    inner.findLast((each) => topOf(each) < line) ??
    turn
  );
}

export function readersAnchor(): string | undefined {
  if (currentDepth() === 'changes') return undefined;
  if (currentDepth() !== 'journal') return readersPlace()?.id;
  const item =
    document.activeElement?.closest<HTMLElement>('[data-turns]') ??
    (scrollY > 0 ? atReadingLine(journalItems()) : undefined);
  return item && `t${turnsOfItem(item)[0]}`;
}

/** Leaves any view that would hide what is played. Returns the way back. */
export function showWholeTranscript(): () => void {
  const depth = currentDepth();
  const wasSurface = sessionRoot().hasAttribute('data-surface');
  if (!showsTranscript(depth)) setDepth('conversation');
  if (wasSurface) setSurface(false);
  return () => {
    if (wasSurface) holdStill(readersPlace(), () => setSurface(true));
    if (!showsTranscript(depth))
      document.querySelector<HTMLElement>(`[data-action="depth"][value="${depth}"]`)?.click();
  };
}

/** Keeps an element where it is on the screen while the page changes around it. */
export function holdStill(element: HTMLElement | undefined, change: () => void): void {
  const top = element ? topOf(element) : 0;
  change();
  if (element && isShown(element)) scrollBy(0, topOf(element) - top);
}
