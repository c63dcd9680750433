// Draws what a slot stands for, from the session's data and with the components that drew the page.
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { inlinePrefix } from '../../../model/element-ids.ts';
import { language } from '../../frame/client/page.ts';
import { JournalItems } from '../../journal/JournalView.tsx';
import { Sprite } from '../../transcript/Glyph.tsx';
import { TurnView } from '../../transcript/TurnView.tsx';
import type { TranscriptView } from '../../transcript/view.ts';
import { OutlineRows } from '../Outline.tsx';
import { hrefsOf, pageWords } from '../page.ts';
import { partialView, type PagePlan } from '../plan.ts';
import { fetchJournal, fetchTurns, fetchWhole } from './batches.ts';
import { all } from './dom.ts';
import { addressOf } from './folds.ts';
import { batchAt, planAt } from './slots.ts';

export const OUTDATED = 'The session has changed since this page was loaded.';

// The page came with only the icons that it used.
document.body.insertAdjacentHTML('beforeend', renderToString(<Sprite />));

const options = { language, root: document.documentElement.dataset.root };

export function elementsOf(node: JSX.Element): HTMLElement[] {
  const template = document.createElement('template');
  template.innerHTML = renderToString(node);
  return [...template.content.children] as HTMLElement[];
}

/** A view of the batch of turns in which an element lies. */
export async function viewAt(element: HTMLElement): Promise<TranscriptView> {
  const plan = planAt(element);
  const embed = element.closest('[data-subagent]') ? inlinePrefix(plan.session.id) : undefined;
  return partialView(plan, await fetchTurns(plan, batchAt(element, plan)), { ...options, embed });
}

async function listRows(slot: HTMLElement, plan: PagePlan): Promise<JSX.Element> {
  const from = Number(slot.dataset.from ?? 0);
  const isOutline = slot.dataset.slot === 'outline';
  const view = partialView(plan, isOutline ? (await fetchWhole(plan)).session.turns : [], options);
  const journal = await fetchJournal(plan);
  if (!journal) throw new Error(OUTDATED);
  return isOutline ? (
    <OutlineRows view={view} journal={journal} t={pageWords(view)} from={from} />
  ) : (
    <JournalItems journal={journal} language={language} href={hrefsOf(view, journal)} from={from} />
  );
}

function turnsBetween(view: TranscriptView, from: number, to: number): HTMLElement[] {
  const turns = view.tree.session.turns.filter(({ number }) => from <= number && number <= to);
  return turns.flatMap((turn) => elementsOf(<TurnView view={view} turn={turn} />));
}

/** All but the summary of a fold, if the data still has it. */
function bodyOf(fold: HTMLElement | undefined): Element[] {
  if (!fold) throw new Error(OUTDATED);
  return [...fold.children].slice(1);
}

/** What takes the place of each slot. They are one list's slot, the journal's sheets, or slots of one batch. */
export async function drawSlots(slots: HTMLElement[]): Promise<Element[][]> {
  const first = slots[0]!;
  if (!first.closest('.turns')) {
    const rows = elementsOf(await listRows(first, planAt(first)));
    const itemAround = ({ parentElement }: HTMLElement): HTMLElement | undefined =>
      rows.find((row) => addressOf(row) === addressOf(parentElement!));
    return slots.map((slot) => (slot.dataset.slot === 'sheet' ? bodyOf(itemAround(slot)) : rows));
  }
  const view = await viewAt(first);
  const foldsIn = (turn: HTMLElement | undefined): HTMLElement[] => (turn ? all(':scope > .work', turn) : []);
  const drawnFolds = new Map<HTMLElement, HTMLElement[]>();
  return slots.map((slot) => {
    const { from, to } = slot.dataset;
    if (from) return turnsBetween(view, Number(from), Number(to));
    const turn = slot.closest<HTMLElement>('.turn')!;
    const number = Number(turn.dataset.turn);
    if (!drawnFolds.has(turn)) drawnFolds.set(turn, foldsIn(turnsBetween(view, number, number)[0]));
    return bodyOf(drawnFolds.get(turn)![foldsIn(turn).indexOf(slot.parentElement!)]);
  });
}
