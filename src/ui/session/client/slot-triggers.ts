// When slots are filled: as the reader nears them, points at their fold, or sets out to find or print.
import { all, onClick, onContent, onOpen, sayLoadFailed, sessionRoot } from './dom.ts';
import { fillSlot, fillSubagent, isSmall, loadAll, planAt } from './slots.ts';

/** Finding or printing from the browser's menu cannot wait for drawing. A long session waits for the keys. */
function loadSmallSession(): void {
  if (isSmall(planAt(document.body))) loadAll().catch(() => {});
}

export function startSlots(): void {
  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) fillSlot(target as HTMLElement).then(() => afterFilling(target), sayLoadFailed);
      }
    },
    { rootMargin: '100% 0px' },
  );
  function afterFilling(slot: Element): void {
    nearby.unobserve(slot);
    if (sessionRoot().dataset.depth === 'full') loadSmallSession();
  }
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
  // Pointing at a fold or focusing it draws it, so that it opens at once. Opening it reports a failure.
  const prepare = ({ target }: Event): void => {
    const next = (target as Element).closest?.('summary')?.nextElementSibling;
    if (next?.matches('[data-slot]')) fillSlot(next as HTMLElement).catch(() => {});
  };
  for (const type of ['pointerover', 'focusin']) document.addEventListener(type, prepare);
  addEventListener('blur', loadSmallSession);
  // The browser's own find can only search what is in the page.
  addEventListener('keydown', ({ ctrlKey, metaKey, key }) => {
    if (((ctrlKey || metaKey) && key === 'f') || key === 'F3')
      loadAll({ subagents: true }).catch(sayLoadFailed);
  });
}
