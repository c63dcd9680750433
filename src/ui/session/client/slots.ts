// Fills in what the page came without: folded work, the rest of a long session, and subagents.
import { inlinePrefix } from '../../../model/element-ids.ts';
import type { TurnBatch, PagePlan } from '../plan.ts';
import { fetchPage, fetchSessionData } from './data.ts';
import { all, announce, TURNS } from './dom.ts';
import type * as Drawing from './draw.tsx';
import { keepingPlace } from './place.ts';

const loadDrawing = (): Promise<typeof Drawing> => import('./draw.tsx');

/** Of the session or subagent in which an element lies. */
export function planAt(element: Element): PagePlan {
  const turns = element.closest('[data-plan]') ?? element.ownerDocument.querySelector(TURNS)!;
  return JSON.parse(turns.getAttribute('data-plan')!) as PagePlan;
}

const turnAt = (element: HTMLElement): number =>
  Number(element.dataset.from ?? element.closest<HTMLElement>('.turn')?.dataset.turn);

export const batchAt = (element: HTMLElement, { batches }: PagePlan): TurnBatch =>
  batches.find(({ to }) => turnAt(element) <= to)!;

/** Up to this size the whole file, which hosts compress, is no dearer than a range of it, which they do not. */
export const isSmall = ({ size }: PagePlan): boolean => size <= 1_500_000;

/** The slots that the same data fills, so that the page changes once. */
function slotsWith(slot: HTMLElement): HTMLElement[] {
  const turns = slot.closest('[data-plan]');
  if (!turns) return all(`[data-slot="${slot.dataset.slot}"]`);
  const { from, to } = batchAt(slot, planAt(slot));
  return ([...turns.children] as HTMLElement[])
    .filter((child) => from <= turnAt(child) && turnAt(child) <= to)
    .flatMap((child) => (child.dataset.slot ? [child] : all(':scope > .work > [data-slot]', child)));
}

const filling = new WeakMap<HTMLElement, Promise<void>>();

async function fill(slots: HTMLElement[]): Promise<void> {
  const plan = planAt(slots[0]!);
  // The data need not wait for the code that draws it, which reports a failure.
  if (isSmall(plan)) fetchSessionData(plan.session.id).catch(() => {});
  const contents = await (await loadDrawing()).drawSlots(slots);
  keepingPlace(() => {
    for (const [index, slot] of slots.entries()) {
      const container = slot.parentElement;
      slot.replaceWith(...contents[index]!);
      if (container) announce(container);
    }
  });
}

export async function fillSlot(slot: HTMLElement): Promise<void> {
  if (slot.isConnected && !filling.has(slot)) {
    const slots = slotsWith(slot);
    const filled = fill(slots).finally(() => slots.forEach((each) => filling.delete(each)));
    for (const each of slots) filling.set(each, filled);
  }
  await filling.get(slot);
}

/** A subagent that is already inline, as in an exported file, has nothing to load. */
export async function fillSubagent(host: HTMLElement): Promise<void> {
  const link = host.querySelector<HTMLAnchorElement>(':scope > .subagent-link a');
  const isFilled = (): boolean => host.querySelector('.transcript') !== null;
  if (!link || isFilled()) return;
  const [page] = await Promise.all([fetchPage(link.href), loadDrawing()]);
  const transcript = page.querySelector('main > .transcript');
  if (!transcript || isFilled()) return;
  // Its ids must stay unique on this page, and its links still lead to its own.
  for (const element of all('[id]', transcript))
    element.id = inlinePrefix(host.dataset.subagent!) + element.id;
  for (const each of all('a:is([href^="#"], [href^="session."])', transcript))
    each.setAttribute('href', link.getAttribute('href')! + each.getAttribute('href')!);
  host.append(transcript);
  announce(host);
}

/** Fills every slot, and with `subagents` those too, to any depth. */
export async function loadAll({ subagents }: { subagents?: boolean } = {}): Promise<void> {
  const slots = all('[data-slot]');
  const hosts = subagents ? all('[data-subagent]:not(:has(.transcript))') : [];
  if (slots[0]) await fetchSessionData(planAt(slots[0]).session.id);
  for (const slot of slots) {
    if (!slot.isConnected) continue;
    await fillSlot(slot);
    // Lets the browser answer the reader between batches.
    await new Promise((resolve) => setTimeout(resolve));
  }
  await Promise.all(hosts.map(fillSubagent));
  if (slots.length > 0 || hosts.some((host) => host.querySelector('.transcript')))
    await loadAll({ subagents });
}
