// The little that all parts of the session page's script share. docs/reference/reading.md describes the markup.
import { READING } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import { language } from '../../frame/client/page.ts';

export const t = translator(READING, language);

export const all = <Found extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] => [...within.querySelectorAll<Found>(selector)];

export const sessionRoot = (): HTMLElement => document.querySelector('.session')!;

/** The session's own turns, without its subagents'. */
export const TURNS = 'main > .transcript > .turns';

/** Listens for plain clicks on whatever matches, now or later. */
export function onClick<Clicked extends HTMLElement>(
  selector: string,
  handle: (element: Clicked, event: MouseEvent) => unknown,
): void {
  document.addEventListener('click', (event) => {
    const element = event.target instanceof Element && event.target.closest<Clicked>(selector);
    const isPlain = !(
      event.ctrlKey ||
      event.metaKey ||
      event.shiftKey ||
      event.altKey ||
      event.defaultPrevented
    );
    if (element && isPlain) handle(element, event);
  });
}

export function onOpen(handle: (fold: HTMLDetailsElement) => void): void {
  const listen = ({ target }: Event): unknown =>
    target instanceof HTMLDetailsElement && target.open && handle(target);
  document.addEventListener('toggle', listen, true);
}

const ADDED = 'sessionbook:added';

/** Says that there is new content inside an element. */
export const announce = (container: Element): boolean =>
  container.dispatchEvent(new Event(ADDED, { bubbles: true }));

/** Runs for the page as it is, and again for each element that gets new content. */
export function onContent(handle: (container: Element) => void): void {
  handle(document.body);
  document.addEventListener(ADDED, ({ target }) => handle(target as Element));
}

export const CHANGED = 'sessionbook:changed';

/** Says that the host has a newer page. False if the page brings itself up to date, by cancelling the event. */
export const sayChanged = (): boolean => document.dispatchEvent(new Event(CHANGED, { cancelable: true }));

const TOAST_MS = 4000;
let toastTimer: number | undefined;

export function say(message: string): void {
  const toast = document.querySelector('.toast');
  if (!toast) return;
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.textContent = ''), TOAST_MS);
}

export const sayLoadFailed = (): void => say(t('loadFailed'));

/** Rewrites the address's fragment, without going there. */
export function setAnchor(anchor: string | undefined): void {
  history.replaceState(history.state, '', Object.assign(new URL(location.href), { hash: anchor ?? '' }));
}

export function setParameter(name: string, value: string | undefined): void {
  // The DSH plugin shows an export as a blob, whose address can have no query.
  if (location.protocol === 'blob:') return;
  const url = new URL(location.href);
  if (value === undefined) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(history.state, '', url);
}
