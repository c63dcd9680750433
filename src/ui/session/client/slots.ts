// Fills in what the page came without: folded work, the rest of a long session, and subagents.
import { inlinePrefix } from '../../../model/element-ids.ts';
import type { Batch, Plan } from '../plan.ts';
import { fetchPage, fetchSessionData } from './data.ts';
import { all, announce, onClick, onContent, onOpen, sayLoadFailed, TURNS } from './dom.ts';
import type * as Drawing from './draw.tsx';
import { keepingPlace } from './place.ts';

const loadDrawing = (): Promise<typeof Drawing> => import('./draw.tsx');

/** Of the session or subagent in which an element lies. */
export function planAt(element: Element): Plan {
  const turns = element.closest('[data-plan]') ?? element.ownerDocument.querySelector(TURNS)!;
  return JSON.parse(turns.getAttribute('data-plan')!) as Plan;
}

const turnAt = (element: HTMLElement): number =>
  Number(element.dataset.from ?? element.closest<HTMLElement>('.turn')?.dataset.turn);

export const batchAt = (element: HTMLElement, { batches }: Plan): Batch =>
  batches.find(({ to }) => turnAt(element) <= to)!;

/** Up to this size the whole file, which hosts compress, is no dearer than a range of it, which they do not. */
export const isSmall = ({ size }: Plan): boolean => size <= 1_500_000;

/** The slots that the same data fills, so that the page changes once. */
function slotsWith(slot: HTMLElement): HTMLElement[] {
  const turns = slot.closest('[data-plan]');
  if (!turns) return [slot];
  const { from, to } = batchAt(slot, planAt(slot));
  return ([...turns.children] as HTMLElement[])
    .filter((child) => from <= turnAt(child) && turnAt(child) <= to)
    .flatMap((child) => (child.dataset.slot ? [child] : all(':scope > .work > [data-slot]', child)));
}

const filling = new WeakMap<HTMLElement, Promise<void>>();

async function fill(slots: HTMLElement[]): Promise<void> {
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

export function startSlots(): void {
  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting)
          fillSlot(target as HTMLElement).then(() => nearby.unobserve(target), sayLoadFailed);
      }
    },
    { rootMargin: '100% 0px' },
  );
  const watch = (container: Element): void => {
    for (const slot of all('[data-slot]', container))
      if (!slot.parentElement!.matches('details:not([open])')) nearby.observe(slot);
  };
  onContent(watch);
  onOpen((fold) => {
    watch(fold);
    for (const host of all(':scope > .body > [data-subagent]', fold)) fillSubagent(host).catch(sayLoadFailed);
  });
  onClick('[data-slot]', (slot, event) => {
    event.preventDefault();
    fillSlot(slot).catch(sayLoadFailed);
  });
  // Pointing at a fold draws it, so that it opens at once. Opening it reports a failure.
  const prepare = ({ target }: Event): void => {
    const next = (target as Element).closest?.('.work > summary')?.nextElementSibling;
    if (next?.matches('[data-slot]')) fillSlot(next as HTMLElement).catch(() => {});
  };
  for (const type of ['pointerover', 'focusin']) document.addEventListener(type, prepare);
  // Finding or printing from the browser's menu gives no sign but this. A long session waits for the keys.
  addEventListener('blur', () => isSmall(planAt(document.body)) && loadAll().catch(() => {}));
  // The browser's own find can only search what is in the page.
  addEventListener('keydown', ({ ctrlKey, metaKey, key }) => {
    if (((ctrlKey || metaKey) && key === 'f') || key === 'F3')
      loadAll({ subagents: true }).catch(sayLoadFailed);
  });
}
