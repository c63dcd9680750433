// The session page's keys. Each moves real focus, and has a control that does the same.
import { type Depth, DEPTHS, showsTranscript } from '../depths.ts';
import { registerShortcuts } from '../../frame/client/keys.ts';
import { changedFiles, currentDepth, journalItems, setDepth } from './depth.ts';
import { all, onClick, say, sayLoadFailed, sessionRoot, setAnchor, t, TURNS } from './dom.ts';
import { addressOf } from './folds.ts';
import { copy, copyLink } from './links.ts';
import { fillSlot, loadAll } from './slots.ts';
import {
  atReadingLine,
  currentTurn,
  isOnScreen,
  isShown,
  keepingPlace,
  readingLine,
  scrollToElement,
} from './place.ts';
import { focus, goTo } from './reveal.ts';

const ROWS =
  'main :is(.changed-file > summary, .journal-depth summary, .turn :is(.prompt, .answer, :is(.work, .row, .divider) > summary))';
/** What a depth lists in place of turns. */
const ITEMS: Partial<Record<Depth, string>> = { journal: '.journal-item', changes: '.changed-file' };
const FAILURES = '.call.failed, .remark.bad, .row.bad';

/** The focused element while it is in view; after scrolling away from it, the keys start from what shows. */
function focused(): HTMLElement | undefined {
  const element = document.activeElement;
  return element instanceof HTMLElement &&
    element.closest('.transcript, .journal-depth, .changes-depth') &&
    isOnScreen(element)
    ? element
    : undefined;
}

function neighbour(
  candidates: HTMLElement[],
  forward: boolean,
  from: Element | undefined,
): HTMLElement | undefined {
  if (!from) {
    const line = readingLine();
    return forward
      ? candidates.find((each) => each.getBoundingClientRect().top >= line - 1)
      : candidates.findLast((each) => each.getBoundingClientRect().top < line);
  }
  const side = forward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const isBeyond = (each: Element): boolean =>
    Boolean(from.compareDocumentPosition(each) & side) && !each.contains(from);
  return forward ? candidates.find(isBeyond) : candidates.findLast(isBeyond);
}

/** The next match, loading parts on the way. */
async function seek(
  matches: () => HTMLElement[],
  forward: boolean,
  from: Element | undefined,
): Promise<HTMLElement | undefined> {
  for (;;) {
    const found = neighbour(matches(), forward, from);
    if (!found?.dataset.slot) return found;
    await fillSlot(found);
  }
}

async function move(selector: string, forward: boolean, block: ScrollLogicalPosition): Promise<void> {
  const target = await seek(() => all(selector).filter(isShown), forward, focused());
  if (!target) return;
  focus(target);
  if (target.id) setAnchor(target.id);
  await scrollToElement(target, block);
}

async function moveToFailure(forward: boolean): Promise<void> {
  if (!showsTranscript(currentDepth())) setDepth('conversation');
  const marked = document.querySelector('[data-target]');
  const from =
    focused() ??
    (marked && isOnScreen(marked) ? marked : (currentTurn() ?? sessionRoot()).firstElementChild!);
  const isHidden = (each: Element): boolean => each.closest('[data-surface] [data-out]') !== null;
  const failures = (): HTMLElement[] =>
    all(`.transcript :is(${FAILURES}, [data-slot])`).filter((each) => !isHidden(each));
  const failure = await seek(failures, forward, from);
  if (!failure) return say(t('noFailure'));
  if (failure.id) {
    setAnchor(failure.id);
    return void (await goTo(failure.id));
  }
  focus(failure);
  await scrollToElement(failure, 'center');
}

async function toggleAll(): Promise<void> {
  if (showsTranscript(currentDepth())) await loadAll();
  const folds = all<HTMLDetailsElement>(ITEMS[currentDepth()] ?? '.transcript :is(.work, .row)');
  const open = folds.some((fold) => !fold.open);
  const staysOpen = (fold: Element): boolean => currentDepth() === 'full' && fold.matches('.work');
  keepingPlace(() => folds.forEach((fold) => (fold.open = open || staysOpen(fold))));
}

function copyJournalPlace(): Promise<void> {
  const item =
    focused()?.closest<HTMLElement>('[data-turns]') ??
    (scrollY > 0 ? atReadingLine(journalItems()) : undefined);
  setDepth('journal');
  setAnchor(item && addressOf(item));
  return copy(new URL(`?depth=journal${location.hash}`, location.href).href, t('linkCopied'));
}

function copyPlace(): Promise<void> {
  if (currentDepth() === 'journal') return copyJournalPlace();
  if (currentDepth() === 'changes') {
    setAnchor(
      (focused()?.closest('.changed-file') ?? (scrollY > 0 ? atReadingLine(changedFiles()) : undefined))?.id,
    );
    return copy(location.href, t('linkCopied'));
  }
  const place = focused()?.closest('.call, .step, .turn') ?? (scrollY > 0 ? currentTurn() : undefined);
  const link = place?.querySelector<HTMLAnchorElement>(
    ':scope > [data-copy], :scope > .turn-head > [data-copy]',
  );
  return link ? copyLink(link) : copy(location.href, t('linkCopied'));
}

export function startShortcuts(): void {
  const attempt = (task: Promise<void>): void => void task.catch(sayLoadFailed);
  const turns = (): string =>
    showsTranscript(currentDepth()) ? `${TURNS} > *` : `${ITEMS[currentDepth()]} > summary`;
  onClick('[data-action="toggle-all"]', () => attempt(toggleAll()));
  onClick('[data-action="next-failure"]', () => attempt(moveToFailure(true)));
  registerShortcuts(
    {
      keys: ['j', 'k'],
      label: t('rows'),
      run: (key) => attempt(move(`${ROWS}, main [data-slot]`, key === 'j', 'nearest')),
    },
    { keys: ['J', 'K'], label: t('turns'), run: (key) => attempt(move(turns(), key === 'J', 'start')) },
    { keys: ['Enter'], label: t('toggle') },
    { keys: ['x'], label: t('toggleAll'), run: () => attempt(toggleAll()) },
    { keys: ['e', 'E'], label: t('failures'), run: (key) => attempt(moveToFailure(key === 'e')) },
    {
      keys: ['1', '2', '3', '4'],
      label: t('depth'),
      run: (key) => all(`[data-action="depth"][value="${DEPTHS[Number(key) - 1]}"]`)[0]?.click(),
    },
    { keys: ['y'], label: t('copyLink'), run: () => void copyPlace() },
  );
}
