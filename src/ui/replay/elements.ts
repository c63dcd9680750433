// Where a timeline's places are on the page.
import type { TranscriptPart } from '../../analysis/replay/script.ts';

/** Leaves out the turns of subagents, whose entries are numbered alike. */
export const OWN = ':not(:scope .turn *)';

/** Undefined while its part of the page is not loaded. */
export function elementOf({
  anchor,
  turn,
  entry,
  attempt,
  block,
  isCall,
}: TranscriptPart): HTMLElement | undefined {
  if (isCall || entry === undefined) return document.getElementById(anchor) ?? undefined;
  const inTurn = (selector: string): HTMLElement | undefined =>
    document.getElementById(turn)?.querySelector<HTMLElement>(`[data-entry="${entry}"]${selector}${OWN}`) ??
    undefined;
  if (attempt === undefined) return inTurn(block === undefined ? '' : ` [data-block="${block}"]`);
  const tried = inTurn(` [data-attempt="${attempt}"]`);
  return block === undefined
    ? tried
    : tried?.querySelectorAll<HTMLElement>(':scope > .row > .body > :not(p)')[block];
}

/** An element and those around it, up to the transcript. */
export function pathTo(element: HTMLElement, transcript: HTMLElement): HTMLElement[] {
  const path: HTMLElement[] = [];
  for (let node: HTMLElement | null = element; node && node !== transcript; node = node.parentElement)
    path.push(node);
  return path;
}
