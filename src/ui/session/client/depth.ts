// The depths, and the switch for what was still in the model's context. Both live in the URL.
import { type Depth, DEPTHS, showsTranscript } from '../depths.ts';
import { all, onClick, onContent, sayLoadFailed, sessionRoot, setAnchor, setParameter } from './dom.ts';
import { itemAnchor, turnOfItemAnchor } from './folds.ts';
import { atReadingLine, currentTurn, isOnScreen, keepingPlace, pin, readingLine } from './place.ts';

export const currentDepth = (): Depth => sessionRoot().dataset.depth as Depth;

const transcript = (): HTMLElement => document.querySelector('main > .transcript')!;
const surfaceSwitch = (): HTMLInputElement | null => document.querySelector('input[name="surface"]');
export const journalItems = (): HTMLElement[] =>
  all('[data-turns]', document.querySelector('.journal-depth')!);
export const turnsOfItem = (item: HTMLElement): string[] => item.dataset.turns!.split(' ');

/** Only the site has the Changes depth. Resolves once that is drawn. */
export let drawChanges: (() => Promise<void>) | undefined;
export const offerChanges = (draw: () => Promise<void>): void => void (drawChanges = draw);

export const changedFiles = (): HTMLElement[] => all('.changed-file');

function show(depth: Depth): void {
  const foldsChange = depth === 'full' || currentDepth() === 'full';
  sessionRoot().dataset.depth = depth;
  // Hidden this way, the transcript is still searched by the browser's find.
  if (showsTranscript(depth)) transcript().removeAttribute('hidden');
  else transcript().setAttribute('hidden', 'until-found');
  if (depth === 'changes') drawChanges?.().catch(sayLoadFailed);
  for (const button of all<HTMLButtonElement>('[data-action="depth"]'))
    button.ariaPressed = String(button.value === depth);
  if (foldsChange) for (const fold of all<HTMLDetailsElement>('.work')) fold.open = depth === 'full';
}

/** Does not keep the scroll position, because the caller is about to scroll. */
export function setDepth(depth: Depth): void {
  show(depth);
  setParameter('depth', depth);
}

function showSurface(only: boolean): void {
  const control = surfaceSwitch();
  if (control) control.checked = only;
  sessionRoot().toggleAttribute('data-surface', only);
}

export function setSurface(only: boolean): void {
  showSurface(only);
  setParameter('scope', only ? 'surface' : undefined);
}

/** The depth that the page came with. */
let usualDepth: Depth | undefined;

export function showAddressedView(): void {
  usualDepth ??= currentDepth();
  const parameters = new URLSearchParams(location.search);
  const offered = DEPTHS.filter((each) => each !== 'changes' || drawChanges);
  const depth = offered.find((each) => each === parameters.get('depth')) ?? usualDepth;
  if (depth !== currentDepth() || depth === 'journal') show(depth);
  showSurface(parameters.get('scope') === 'surface');
}

/** The work item that holds a turn, if it is drawn. */
export const itemOf = (turn: string): HTMLElement | undefined =>
  journalItems().find((item) => turnsOfItem(item).includes(turn));

/** What a link has led to or the keys have reached, if it is still in view. */
const pointOfInterest = (): HTMLElement | undefined =>
  [document.activeElement?.closest<HTMLElement>('.turn [id], .turn'), ...all('[data-target]')].find(
    (each): each is HTMLElement => Boolean(each && isOnScreen(each)),
  );

/** The turn that the reader left for the journal, which only knows its work item. */
let leftAt: string | undefined;

export function turnAtReadingLine(): string | undefined {
  const item = currentDepth() === 'journal' ? atReadingLine(journalItems()) : undefined;
  return item ? turnsOfItem(item)[0] : currentTurn()?.dataset.turn;
}

/** Changes go by file and not by time, so the other depths are rejoined where they were left. */
let beforeChanges: string | undefined;

function passThroughChanges(depth: Depth): string | undefined {
  const isAtTop = document.querySelector('.session-head')!.getBoundingClientRect().bottom > 0;
  if (depth === 'changes') beforeChanges = isAtTop ? undefined : turnAtReadingLine();
  setDepth(depth);
  setAnchor(undefined);
  if (depth !== 'changes' && beforeChanges)
    return depth === 'journal' ? itemAnchor(beforeChanges) : `t${beforeChanges}`;
  if (!isAtTop) scrollTo(0, 0);
  return undefined;
}

export function startDepths(scrollTo: (address: string) => unknown): void {
  function change(depth: Depth): void {
    const from = currentDepth();
    if (depth === from) return;
    if (from === 'changes' || depth === 'changes') {
      const address = passThroughChanges(depth);
      return void (address && scrollTo(address));
    }
    if (from !== 'journal' && depth !== 'journal') {
      pin(pointOfInterest());
      return keepingPlace(() => setDepth(depth));
    }
    const item = from === 'journal' ? atReadingLine(journalItems()) : undefined;
    const returned = leftAt ? itemOf(leftAt) : undefined;
    const { top = -1 } = returned?.getBoundingClientRect() ?? {};
    const turn = item
      ? top >= 0 && top < innerHeight
        ? leftAt
        : turnsOfItem(item)[0]
      : currentTurn()?.dataset.turn;
    const body = from === 'journal' ? document.querySelector('.journal-depth')! : transcript();
    const isAtTop = body.getBoundingClientRect().top > readingLine() && !(item && leftAt && turn === leftAt);
    leftAt = item || isAtTop ? undefined : turn;
    setDepth(depth);
    const address = isAtTop || turn === undefined ? undefined : item ? `t${turn}` : itemAnchor(turn);
    // An anchor of the depth that was left would lead back there.
    if (depth === 'journal' || turnOfItemAnchor(location.hash.slice(1))) setAnchor(address);
    if (address) scrollTo(address);
  }

  onClick<HTMLButtonElement>('[data-action="depth"]', ({ value }) => change(value as Depth));
  surfaceSwitch()?.addEventListener('change', () => keepingPlace(() => setSurface(surfaceSwitch()!.checked)));
  transcript().addEventListener(
    'beforematch',
    () => showsTranscript(currentDepth()) || setDepth('conversation'),
  );
  onContent((container) => {
    for (const fold of all<HTMLDetailsElement>('.work:not([data-seen])', container)) {
      fold.dataset.seen = '';
      if (currentDepth() === 'full') fold.open = true;
    }
  });
}
