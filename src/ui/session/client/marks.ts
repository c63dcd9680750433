// Marks the words of a search in the turn, step or call that the hit leads to.
import { all } from './dom.ts';
import { expand } from './expand.ts';
import { hasInARow, markBest } from './marker.ts';
import { fillSlot, loadAll } from './slots.ts';
import { scrollToElement } from './place.ts';
import { uncover } from './reveal.ts';

/** An answer's reasoning is at the end of the fold above it. */
async function scopesOf(target: HTMLElement): Promise<HTMLElement[]> {
  const fold = target.matches('.answer') && target.previousElementSibling;
  if (!fold || !fold.matches('.work')) return [target];
  await Promise.all(all(':scope > [data-slot]', fold).slice(-1).map(fillSlot));
  return [target, ...all(`[data-entry="${target.dataset.entry}"]:not(:scope .turn *)`, fold)];
}

/** With `stay`, the reader is not moved to the first mark. */
export async function markWords(query: string, { stay }: { stay: boolean }): Promise<void> {
  const target = document.querySelector<HTMLElement>('[data-target]') ?? document.querySelector('main')!;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return;
  const scopes = await scopesOf(target);
  const inScopes = (selector: string): HTMLElement[] => scopes.flatMap((scope) => all(selector, scope));
  const hasEach = (): boolean => words.every((word) => hasInARow(scopes, [word]));
  // The words must stand in a row: an excerpt may hold each of them and yet lack the match.
  const hasAll = (): boolean => hasInARow(scopes, words);
  if (target.matches('main')) await loadAll();
  // Whatever is missing lies in a part that is not drawn yet, or was cut.
  for (const [selector, load, isComplete] of [
    ['[data-slot]', fillSlot, hasEach],
    ['[data-load="rest"]', expand, target.matches('.call') ? hasAll : hasEach],
    ['.call[data-target] > * > * > * > [data-load="raw"]', expand, hasEach],
  ] as const) {
    for (const each of target.matches('main') ? [] : inScopes(selector)) if (!isComplete()) await load(each);
  }
  markBest(scopes, words);
  const marks = inScopes('mark');
  const first = marks.find((mark) => !mark.closest('summary, .failure')) ?? marks[0];
  if (!first || stay) return;
  uncover(first);
  const { top, bottom } = first.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight * 0.8) await scrollToElement(first, 'center');
}
