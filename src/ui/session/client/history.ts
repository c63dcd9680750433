// Back, Forward and reload return to the view that the reader left. The address has the depth; the folds and the
// place are kept for each entry of the tab's history, as the browser cannot scroll to what is not drawn yet.
import { showsTranscript } from '../depths.ts';
import { changedFiles, currentDepth, journalItems, showAddressedView } from './depth.ts';
import { all } from './dom.ts';
import { addressOf, type FoldName, foldsOf, nameOf, ownerOf } from './folds.ts';
import { atReadingLine, landmarks, scrollBackTo } from './place.ts';
import { locate, markTarget } from './reveal.ts';
import { fillSlot } from './slots.ts';

interface PageVisit {
  /** The folds that are not as the depth has them. */
  flipped: FoldName[];
  place: { address: string; top: number };
  target?: string;
}

const opensByItself = (fold: Element): boolean =>
  fold.matches(currentDepth() === 'full' ? '.work, .changed-file' : '.changed-file');

const flippedFolds = (): HTMLDetailsElement[] =>
  all<HTMLDetailsElement>('main details[class]').filter(
    (fold) => fold.open !== opensByItself(fold) && !fold.parentElement!.closest('details:not([open])'),
  );

function currentVisit(): PageVisit {
  const depth = currentDepth();
  const read = showsTranscript(depth)
    ? landmarks()[0]
    : atReadingLine(depth === 'journal' ? journalItems() : changedFiles());
  const owner = ownerOf((scrollY > 0 && read) || document.querySelector('main')!);
  return {
    flipped: flippedFolds().map(nameOf),
    place: { address: addressOf(owner), top: owner.getBoundingClientRect().top },
    target: document.querySelector('[data-target]')?.id,
  };
}

const find = async (address: string): Promise<HTMLElement | undefined> =>
  address ? locate(address) : document.querySelector('main')!;

/** Open folds must be drawn before anything in or below them can be found. */
async function drawOpenFolds(owner: HTMLElement | undefined): Promise<void> {
  const around = owner?.closest('.turn, .journal-item');
  if (around) await Promise.all(all('details[open] > [data-slot]', around).map(fillSlot));
}

async function restore({ flipped, place, target }: PageVisit): Promise<void> {
  for (const fold of flippedFolds()) fold.open = opensByItself(fold);
  for (const [address, kind, index] of flipped) {
    const owner = await find(address);
    const fold = owner && foldsOf(owner, kind)[index];
    if (fold) fold.open = !opensByItself(fold);
    await drawOpenFolds(owner);
  }
  markTarget(target ? await find(target) : undefined);
  const element = await find(place.address);
  await drawOpenFolds(element);
  if (element) await scrollBackTo(element, place.top);
}

/** Of the entry whose view is on the screen. There is none while one is being restored. */
let shownKey: string | undefined;

function entryKey(): string {
  const state = history.state as { visit?: string } | null;
  if (state?.visit) return state.visit;
  const visit = `sessionbook.visit.${Math.random().toString(36).slice(2)}`;
  history.replaceState({ ...state, visit }, '');
  return visit;
}

/** Replay keeps its own place, in the address. */
const isReplaying = (): boolean => new URLSearchParams(location.search).has('replay');

function save(): void {
  try {
    if (shownKey && !isReplaying()) sessionStorage.setItem(shownKey, JSON.stringify(currentVisit()));
  } catch {
    // Without storage, the address alone says where to go.
  }
}

function savedVisit(key: string): PageVisit | undefined {
  try {
    return isReplaying() ? undefined : (JSON.parse(sessionStorage.getItem(key) ?? '') as PageVisit);
  } catch {
    return undefined;
  }
}

/** Starts a new entry, for a link within the page. */
export function pushEntry(hash: string): void {
  save();
  history.pushState(null, '', hash);
  shownKey = entryKey();
}

/** Shows the current entry as the reader left it. False if they have not been there. */
export async function returnToEntry(): Promise<boolean> {
  save();
  shownKey = undefined;
  const key = entryKey();
  const visit = savedVisit(key);
  showAddressedView();
  try {
    if (visit) await restore(visit);
  } finally {
    if (key === entryKey()) shownKey = key;
  }
  return visit !== undefined;
}

export function startHistory(): void {
  history.scrollRestoration = 'manual';
  addEventListener('pagehide', save);
  // A phone may discard a hidden tab without another word.
  document.addEventListener('visibilitychange', () => document.hidden && save());
}
