// What the archive-wide lists share: their data, their keys, and drawing over what the build drew.
import { type ComponentChild, render } from 'preact';
import { ZIPPED } from '../../../model/zipped.ts';
import { registerShortcuts } from './keys.ts';
import { siteUrl } from './page.ts';
import { unzipped } from './unzipped.ts';

export const element = <Found extends HTMLElement>(selector: string): Found =>
  document.querySelector(selector) as Found;

const requests = new Map<string, Promise<unknown>>();

/** A file of the site, fetched once. A failed request is made again on the next call. */
export function loadJson<Data>(path: string): Promise<Data> {
  let request = requests.get(path);
  if (!request) {
    request = fetch(siteUrl(path), { cache: 'no-cache' }).then((response) => {
      if (!response.ok) throw new Error(`Could not load ${path} (status ${response.status}).`);
      return (path.endsWith(ZIPPED) ? unzipped(response) : response).json();
    });
    requests.set(path, request);
    request.catch(() => requests.delete(path));
  }
  return request as Promise<Data>;
}

const drawn = new WeakSet<Element>();

const identityOf = (control: Element): string =>
  [
    (control as HTMLAnchorElement).href,
    control.getAttribute('name'),
    (control as HTMLInputElement).value,
  ].join();

/** Takes over a container that the build filled, and keeps the focus where it was. */
export function draw(content: ComponentChild, container: HTMLElement): void {
  if (drawn.has(container)) return render(content, container);
  drawn.add(container);
  const focused = container.querySelector(':focus');
  container.replaceChildren();
  render(content, container);
  if (!focused) return;
  const twin = [...container.querySelectorAll<HTMLElement>('a, input')].find(
    (each) => identityOf(each) === identityOf(focused),
  );
  twin?.closest('details')?.setAttribute('open', '');
  twin?.focus({ preventScroll: true });
}

/** The link that an ordinary click follows, as against one that opens a new tab. */
export function followedLink(event: MouseEvent, selector: string): HTMLAnchorElement | undefined {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return undefined;
  return (event.target as Element).closest<HTMLAnchorElement>(selector) ?? undefined;
}

/** Moves the focus among the `data-row` elements; from anywhere else, to the first in sight. */
function moveAmongRows(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')].filter((row) => row.offsetParent);
  const current = rows.indexOf(document.activeElement as HTMLElement);
  const barBottom = element('.bar').offsetHeight;
  const next =
    current < 0 ? rows.find((row) => row.getBoundingClientRect().top >= barBottom) : rows[current + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

export function registerRowKeys(label: string): void {
  registerShortcuts({ keys: ['j', 'k'], label, run: (key) => moveAmongRows(key === 'j' ? 1 : -1) });
}
