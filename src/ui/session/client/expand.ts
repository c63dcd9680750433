// Long text and raw input, loaded on request.
import { all, announce, onClick, sayLoadFailed } from './dom.ts';
import { focus } from './reveal.ts';

/** Puts the whole text in the place of a `data-load` link's excerpt, and returns it. */
export async function expand(link: HTMLElement): Promise<HTMLElement | undefined> {
  const owner = link.closest<HTMLElement>('.call, [data-entry]')!;
  link.ariaBusy = 'true';
  const whole = await import('./whole.tsx')
    .then(({ wholeOf }) => wholeOf(owner))
    .finally(() => (link.ariaBusy = null));
  if (!link.isConnected) return undefined;
  const own = (selector: string, within: HTMLElement): HTMLElement[] =>
    all(selector, within).filter((each) => each.closest('.call, [data-entry]') === within);
  let loaded: HTMLElement | undefined;
  if (link.dataset.load === 'raw') {
    [loaded] = own('.raw', whole);
    if (loaded) link.closest('.body')!.append(loaded);
    link.hidden = true;
  } else {
    const excerpt = link.parentElement!;
    const kind = excerpt.matches('.code') ? '.code' : '.prose';
    loaded = own(kind, whole)[own(kind, owner).findIndex((each) => excerpt.contains(each))];
    if (loaded) excerpt.replaceChildren(loaded);
    if (loaded && kind === '.code') excerpt.replaceWith(loaded);
  }
  if (!loaded) return undefined;
  for (const fold of [loaded, ...all('.middle', loaded)])
    if (fold instanceof HTMLDetailsElement) fold.open = true;
  owner.dataset.expanded = '';
  announce(owner);
  return loaded;
}

export function startExpanding(): void {
  onClick('[data-load]', (link, event) => {
    event.preventDefault();
    expand(link).then((loaded) => loaded && focus(loaded), sayLoadFailed);
  });
}
