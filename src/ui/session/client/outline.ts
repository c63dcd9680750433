// The outline follows the scroll.
import { currentDepth, turnAtReadingLine } from './depth.ts';
import { onContent, sessionRoot, TURNS } from './dom.ts';
import { currentTurn, isShown, ownTurns } from './place.ts';

function turnBeingRead(): string | undefined {
  const { playing } = sessionRoot().dataset;
  if (playing) return playing;
  if (currentDepth() === 'changes') return undefined;
  if (currentDepth() === 'journal') return turnAtReadingLine();
  // The last turns cannot scroll up to the reading line.
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (!isAtEnd) return currentTurn()?.dataset.turn;
  const target = document.querySelector('[data-target]')?.closest<HTMLElement>(`${TURNS} > .turn`);
  return (target && target.getBoundingClientRect().top > 0 ? target : ownTurns().findLast(isShown))?.dataset
    .turn;
}

function update(): void {
  const outline = document.getElementById('outline')!;
  const link =
    outline.querySelector<HTMLElement>(`a[href$="#t${turnBeingRead()}"]`) ??
    outline.querySelector('[data-slot]');
  if (!link || link.ariaCurrent) return;
  outline.querySelector('[aria-current]')?.removeAttribute('aria-current');
  if (link.matches('a')) link.ariaCurrent = 'location';
  const offset = link.offsetTop - outline.scrollTop;
  if (offset < 48 || offset > outline.clientHeight - 96)
    outline.scrollTop = link.offsetTop - outline.clientHeight / 3;
}

export function startOutline(): void {
  let frame = 0;
  const schedule = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(update);
  };
  addEventListener('scroll', schedule, { passive: true });
  onContent((container) => container.matches('.outline:hover') || schedule());
}
