// Brings the page up to date in place, for `serve --watch` and for data that is newer than the page.
import { fetchPage, forgetSessions, NotFound } from './data.ts';
import { currentDepth, drawChanges } from './depth.ts';
import { all, announce, say, t, TURNS } from './dom.ts';
import { drawSlots } from './draw.tsx';
import { nameOf } from './folds.ts';
import { keepingPlace } from './place.ts';

const foldsIn = (region: Element): Map<string, HTMLDetailsElement> =>
  new Map(
    [region, ...all('details', region)]
      .filter((each) => each instanceof HTMLDetailsElement)
      .map((fold) => [nameOf(fold).join(), fold]),
  );

function replace(old: Element, fresh: Element): void {
  if (old.textContent === fresh.textContent) return;
  const folds = foldsIn(fresh);
  for (const [name, { open }] of foldsIn(old)) {
    const fold = folds.get(name);
    if (fold) Object.assign(fold, { open }).dataset.seen = '';
  }
  const focusedId = old.contains(document.activeElement) && document.activeElement?.closest('[id]')?.id;
  // What the reader has loaded into a finished call stays.
  for (const call of all('.call[data-expanded]', old))
    fresh.querySelector(`[id="${call.id}"]`)?.replaceWith(call);
  const { scrollTop } = old;
  if (old.matches('.outline')) old.replaceChildren(...fresh.childNodes);
  else old.replaceWith(fresh);
  old.scrollTop = scrollTop;
  if (focusedId) document.getElementById(focusedId)?.querySelector('summary')?.focus({ preventScroll: true });
}

/** Whether the open page has drawn what a slot of the new one stands for. */
function isDrawn(slot: HTMLElement): boolean {
  const { slot: kind, from } = slot.dataset;
  if (!slot.closest('.turns')) return !document.querySelector(`[data-slot="${kind}"]`);
  const turn = document.getElementById(from ? `t${from}` : slot.closest('.turn')!.id);
  return turn !== null && (from !== undefined || !turn.querySelector(':scope > .work > [data-slot]'));
}

async function drawAsBefore(page: Document): Promise<void> {
  for (const slot of all('[data-slot]', page).filter(isDrawn))
    slot.replaceWith(...(await drawSlots([slot]))[0]!);
}

function mergeTurns(turns: Element, fresh: HTMLElement[]): void {
  const keyOf = ({ id, dataset }: HTMLElement): string | undefined => id || dataset.from;
  const kept = new Set(fresh.map(keyOf));
  for (const old of all(':scope > *', turns)) if (!kept.has(keyOf(old))) old.remove();
  let next = turns.firstElementChild as HTMLElement | null;
  for (const turn of fresh) {
    const old = next;
    if (!old || keyOf(old) !== keyOf(turn)) turns.insertBefore(turn, old);
    else {
      next = old.nextElementSibling as HTMLElement | null;
      if (turn.dataset.slot) old.replaceWith(turn);
      else replace(old, turn);
    }
  }
}

function sayRemoved(): void {
  if (document.querySelector('.session-head > .stale')) return;
  const notice = Object.assign(document.createElement('p'), { className: 'stale', role: 'alert' });
  notice.textContent = t('removed');
  document.querySelector('.session-head')!.prepend(notice);
  say(notice.textContent);
}

async function update(): Promise<void> {
  const page = await fetchPage(location.pathname).catch((error: unknown) => {
    if (!(error instanceof NotFound)) throw error;
  });
  if (!page) return sayRemoved();
  // What is already drawn, and the script that draws the rest, are the old components'.
  if (page.documentElement.dataset.components !== document.documentElement.dataset.components)
    return location.reload();
  forgetSessions();
  await drawAsBefore(page);
  if (currentDepth() === 'changes') await drawChanges?.();
  document.title = page.title;
  keepingPlace(() => {
    for (const region of [
      '.session-head',
      '.rail',
      '.outline',
      '.journal-depth',
      'main > * > .other-subagents',
    ]) {
      const [old, fresh] = [document.querySelector(region), page.querySelector(region)];
      if (old && fresh) replace(old, fresh);
      else if (fresh) document.querySelector(TURNS)!.after(fresh);
      else old?.remove();
    }
    const turns = document.querySelector<HTMLElement>(TURNS)!;
    turns.dataset.plan = page.querySelector<HTMLElement>(TURNS)!.dataset.plan;
    mergeTurns(turns, all(`${TURNS} > *`, page));
    announce(document.body);
  });
}

let last: Promise<void> = Promise.resolve();

/** Swaps in what is new or changed. The reader keeps their place and their open folds. */
export const refresh = (): Promise<void> => (last = last.then(update, update));
