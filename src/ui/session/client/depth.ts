// The three depths, and the switch for what was still in the model's context. Both live in the URL.
import { type Depth, DEPTHS } from '../depths.ts';
import { all, onClick, onContent, sessionRoot, setParameter } from './dom.ts';
import { atReadingLine, currentTurn, keepingPlace, readingLine, scrollToElement } from './place.ts';

export const currentDepth = (): Depth => sessionRoot().dataset.depth as Depth;

const transcript = (): HTMLElement => document.querySelector('main > .transcript')!;
const surfaceSwitch = (): HTMLInputElement | null => document.querySelector('input[name="surface"]');
export const journalItems = (): HTMLElement[] =>
  all('[data-turns]', document.querySelector('.journal-depth')!);
export const turnsOfItem = (item: HTMLElement): string[] => item.dataset.turns!.split(' ');

function show(depth: Depth): void {
  const foldsChange = depth === 'full' || currentDepth() === 'full';
  sessionRoot().dataset.depth = depth;
  // Hidden this way, the transcript is still searched by the browser's find.
  if (depth === 'journal') transcript().setAttribute('hidden', 'until-found');
  else transcript().removeAttribute('hidden');
  for (const button of all<HTMLButtonElement>('[data-action="depth"]'))
    button.ariaPressed = String(button.value === depth);
  if (foldsChange) for (const fold of all<HTMLDetailsElement>('.work')) fold.open = depth === 'full';
}

/** Without moving the reader, whom the caller is about to move. */
export function setDepth(depth: Depth): void {
  show(depth);
  setParameter('depth', depth);
}

export function setSurface(only: boolean): void {
  const control = surfaceSwitch();
  if (control) control.checked = only;
  sessionRoot().toggleAttribute('data-surface', only);
  setParameter('scope', only ? 'surface' : undefined);
}

/** The turn that the reader left for the journal, which only knows its work item. */
let leftAt: string | undefined;

export function startDepths(goToTurn: (turn: string) => unknown): void {
  function change(depth: Depth): void {
    const from = currentDepth();
    if (depth === from) return;
    if (from !== 'journal' && depth !== 'journal') return keepingPlace(() => setDepth(depth));
    const item = from === 'journal' ? atReadingLine(journalItems()) : undefined;
    const returned = journalItems().find((each) => leftAt && turnsOfItem(each).includes(leftAt));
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
    if (isAtTop || turn === undefined) return;
    if (item) return void goToTurn(turn);
    const target = journalItems().findLast((each) => Number(turnsOfItem(each)[0]) <= Number(turn));
    if (target)
      void scrollToElement(journalItems().find((each) => turnsOfItem(each).includes(turn)) ?? target);
  }

  const parameters = new URLSearchParams(location.search);
  show(DEPTHS.find((depth) => depth === parameters.get('depth')) ?? currentDepth());
  if (parameters.get('scope') === 'surface') setSurface(true);
  onClick<HTMLButtonElement>('[data-action="depth"]', ({ value }) => change(value as Depth));
  surfaceSwitch()?.addEventListener('change', () => keepingPlace(() => setSurface(surfaceSwitch()!.checked)));
  transcript().addEventListener(
    'beforematch',
    () => currentDepth() === 'journal' && setDepth('conversation'),
  );
  onContent((container) => {
    for (const fold of all<HTMLDetailsElement>('.work:not([data-seen])', container)) {
      fold.dataset.seen = '';
      if (currentDepth() === 'full') fold.open = true;
    }
  });
}
