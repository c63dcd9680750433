// Names for places and folds that outlast their elements, across a reload or an update of the page.
import { all } from './dom.ts';

const ITEM = 'item-';

/** The address of the journal's work item that holds a turn. */
export const itemAnchor = (turn: string): string => ITEM + turn;
export const turnOfItemAnchor = (anchor: string): string | undefined =>
  anchor.startsWith(ITEM) ? anchor.slice(ITEM.length) : undefined;

/** The nearest thing that has an address, or else the whole page. */
export const ownerOf = (element: Element): HTMLElement => element.closest('[id], [data-turns], main')!;

export const addressOf = ({ id, dataset: { turns } }: HTMLElement): string =>
  turns ? itemAnchor(turns.split(' ', 1)[0]!) : id;

export type FoldName = [owner: string, kind: string, index: number];

export const foldsOf = (owner: HTMLElement, kind: string): HTMLDetailsElement[] =>
  [owner, ...all(`details[class="${kind}"]`, owner)].filter(
    (each): each is HTMLDetailsElement => each.className === kind && ownerOf(each) === owner,
  );

export function nameOf(fold: HTMLDetailsElement): FoldName {
  const owner = ownerOf(fold);
  return [addressOf(owner), fold.className, foldsOf(owner, fold.className).indexOf(fold)];
}
