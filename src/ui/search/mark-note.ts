import { markBest } from '../session/client/marker.ts';

/** Marks the words of a search in the note that the hit leads to. */
export function markNote(query: string): void {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const note = document.querySelector('main');
  if (!note || words.length === 0) return;
  markBest([note], words);
  // After a reload or Back, the browser restores the reader's own place.
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type === 'navigate') note.querySelector('mark')?.scrollIntoView({ block: 'center' });
}
