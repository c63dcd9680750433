// From an address to the thing itself: loaded, unfolded, in view and focused.
import { inlinePrefix, splitId } from '../../../model/element-ids.ts';
import { parseAnchor } from '../../../model/anchor.ts';
import { type Depth, isFileAnchor, showsTranscript } from '../depths.ts';
import {
  currentDepth,
  drawChanges,
  itemOf,
  journalItems,
  setDepth,
  turnsOfItem,
  setSurface,
} from './depth.ts';
import { all, say, sessionRoot, t, TURNS } from './dom.ts';
import { turnOfItemAnchor } from './folds.ts';
import { fillSlot, fillSubagent, loadAll } from './slots.ts';
import { scrollToElement } from './place.ts';

const byId = (id: string): HTMLElement | undefined => document.getElementById(id) ?? undefined;

const slotFor = (slots: HTMLElement[], number: number): HTMLElement | undefined =>
  slots.find(({ dataset }) => Number(dataset.from) <= number && number <= Number(dataset.to));

async function turnsOf(subagent: string | undefined): Promise<Element | null> {
  if (subagent === undefined) return document.querySelector(TURNS);
  const find = (): HTMLElement | null => document.querySelector(`[data-subagent="${CSS.escape(subagent)}"]`);
  if (!find()) await loadAll({ subagents: true });
  const host = find();
  if (host) await fillSubagent(host);
  return host?.querySelector('.turns') ?? null;
}

/** The work item that holds a turn, or else the last one before it. */
async function locateItem(turn: string): Promise<HTMLElement | undefined> {
  if (!itemOf(turn)) await Promise.all(all('.journal [data-slot]').map(fillSlot));
  return itemOf(turn) ?? journalItems().findLast((item) => Number(turnsOfItem(item)[0]) <= Number(turn));
}

async function locateFile(id: string): Promise<HTMLElement | undefined> {
  await drawChanges?.();
  return byId(id) ?? all(`[data-also~="${id}"]`)[0];
}

/** The element at this address, after drawing whatever holds it. */
export async function locate(id: string): Promise<HTMLElement | undefined> {
  if (isFileAnchor(id)) return locateFile(id);
  const itemsTurn = turnOfItemAnchor(id);
  if (itemsTurn) return locateItem(itemsTurn);
  const { session, anchor } = splitId(id);
  const address = parseAnchor(anchor);
  if (byId(id) || !address) return byId(id);
  const turns = await turnsOf(session);
  const turnSlot = turns && slotFor(all(':scope > [data-slot]', turns), address.turn);
  if (turnSlot) await fillSlot(turnSlot);
  const turn = byId(`${session ? inlinePrefix(session) : ''}t${address.turn}`);
  const stepSlot = !byId(id) && turn?.querySelector<HTMLElement>(':scope > .work > [data-slot]');
  if (stepSlot) await fillSlot(stepSlot);
  return byId(id);
}

/** Opens every fold around an element, and leaves any view that hides it. */
export function uncover(element: Element): void {
  if (element.closest('.transcript') && !showsTranscript(currentDepth())) setDepth('conversation');
  if (element.closest('[data-out]') && sessionRoot().hasAttribute('data-surface')) setSurface(false);
  // A summary shows while its own fold is closed.
  const start = element.closest('summary')?.parentElement?.parentElement ?? element;
  for (let fold = start.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null)
    fold.open = true;
  element.closest('.prompt > .prose')?.parentElement?.querySelector('.unclamp')?.setAttribute('open', '');
}

export function focus(element: HTMLElement): void {
  if (!element.matches('summary, a, [tabindex]')) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** For an address that is gone: the step or turn it lay in, or else the closest turn. */
async function nearestTo(id: string): Promise<HTMLElement | undefined> {
  const { anchor } = splitId(id);
  const address = parseAnchor(anchor);
  if (!address) return undefined;
  if (address.step !== undefined) {
    const outer = id.replace(/-[sc]\d+$/, '');
    return (await locate(outer)) ?? nearestTo(outer);
  }
  const numbers = all(`${TURNS} > *`).map(({ dataset }) => Number(dataset.turn ?? dataset.to));
  return locate(`t${numbers.findLast((number) => number <= address.turn) ?? numbers[0]}`);
}

export function markTarget(target: HTMLElement | undefined): void {
  for (const marked of all('[data-target]')) delete marked.dataset.target;
  if (target) target.dataset.target = '';
}

async function goToItem(item: HTMLElement, depth: Depth): Promise<undefined> {
  setDepth(depth);
  uncover(item);
  focus(item.querySelector('summary')!);
  await scrollToElement(item);
}

/** Follows a link: reveals its target, then scrolls to it, focuses it and marks it. */
export async function goTo(id: string): Promise<HTMLElement | undefined> {
  const exact = await locate(id);
  const target = exact ?? (await nearestTo(id));
  if (target?.dataset.turns) return goToItem(target, 'journal');
  if (target?.matches('.changed-file')) return goToItem(target, 'changes');
  if (!target?.closest('.transcript')) return undefined;
  for (const note of all('.transcript .stale')) note.remove();
  if (!exact) {
    const textContent = t('stale', { anchor: id });
    target.prepend(Object.assign(document.createElement('p'), { className: 'stale', textContent }));
    say(textContent);
  }
  const card = target.querySelector<HTMLDetailsElement>(':scope > details.row');
  const isCall = target.matches('.call');
  uncover(isCall && card ? card : target);
  markTarget(target);
  focus((isCall && card?.querySelector('summary')) || target);
  await scrollToElement(target);
  return target;
}
