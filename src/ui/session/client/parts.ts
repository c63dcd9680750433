// Splices in what lives in other files: the parts of a long session, and subagents.
import { inlinePrefix } from '../../../model/element-ids.ts';
import { all, announce, onClick, onContent, onOpen, sayLoadFailed } from './dom.ts';
import { keepingPlace } from './place.ts';

const pages = new Map<string, Promise<Document>>();

async function request(url: string): Promise<Document> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`Could not load ${url} (status ${response.status}).`);
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

/** Each file is fetched once, unless that failed. */
export function fetchPage(address: string): Promise<Document> {
  const url = new URL(address.split('#')[0]!, location.href).href;
  let page = pages.get(url);
  if (!page) {
    pages.set(url, (page = request(url)));
    page.catch(() => pages.delete(url));
  }
  return page;
}

export const forgetPages = (): void => pages.clear();

/** Fits markup from a subagent's page into this one: ids stay unique, and links still lead there. */
function rebase(content: Element, subagent: string | undefined): void {
  if (!subagent) return;
  for (const element of all('[id]', content)) element.id = inlinePrefix(subagent) + element.id;
  for (const link of all('a[href]', content)) {
    const href = link.getAttribute('href')!;
    if (/^(#|part-|session\.)/.test(href)) link.setAttribute('href', `../${subagent}/${href}`);
  }
}

/** The rows that a slot stands for. */
export async function contentOf(slot: HTMLElement): Promise<Node[]> {
  const page = await fetchPage(slot.querySelector('a')!.getAttribute('href')!);
  const chunk = page.querySelector(`[data-fills="${slot.dataset.slot}"]`);
  if (!chunk) throw new Error('The session has changed since this page was loaded.');
  const content = document.importNode(chunk, true);
  rebase(content, slot.closest<HTMLElement>('[data-subagent]')?.dataset.subagent);
  return [...content.childNodes];
}

const fileOf = (slot: HTMLElement): string => slot.querySelector('a')!.pathname;

/** Fills the other slots of the same file too, so that the page changes once. */
export async function fillSlot(slot: HTMLElement): Promise<void> {
  const file = fileOf(slot);
  await fetchPage(file);
  if (!slot.isConnected) return;
  const slots = all('[data-slot]').filter((each) => fileOf(each) === file);
  const contents = await Promise.all(slots.map(contentOf));
  keepingPlace(() => {
    for (const [index, each] of slots.entries()) {
      const container = each.parentElement;
      each.replaceWith(...contents[index]!);
      if (container) announce(container);
    }
  });
  // Kept, the parts would double the elements in memory, and with them every pause to collect garbage.
  if (!all('[data-slot]').some((each) => fileOf(each) === file))
    pages.delete(new URL(file, location.href).href);
}

/** One slot for each file that is still to load. */
const pendingFiles = (): HTMLElement[] => [
  ...new Map(all('[data-slot]').map((slot) => [fileOf(slot), slot])).values(),
];

/** A subagent that is already inline, as in an exported file, has nothing to load. */
export async function fillSubagent(host: HTMLElement): Promise<void> {
  const link = host.querySelector<HTMLAnchorElement>(':scope > .subagent-link a');
  const isFilled = (): boolean => host.querySelector('.transcript') !== null;
  if (!link || isFilled()) return;
  const transcript = (await fetchPage(link.href)).querySelector('main > .transcript');
  if (!transcript || isFilled()) return;
  const content = document.importNode(transcript, true);
  rebase(content, host.dataset.subagent);
  host.append(content);
  announce(host);
}

/** Loads every part, and with `subagents` those too, to any depth. */
export async function loadAll({ subagents }: { subagents?: boolean } = {}): Promise<void> {
  const slots = pendingFiles();
  const hosts = subagents ? all('[data-subagent]:not(:has(.transcript))') : [];
  if (slots.length + hosts.length === 0) return;
  await Promise.all([...slots.map(fillSlot), ...hosts.map(fillSubagent)]);
  if (slots.length > 0 || hosts.some((host) => host.querySelector('.transcript')))
    await loadAll({ subagents });
}

const FEW_FILES = 3;

export function startParts(): void {
  const nearby = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting)
          fillSlot(target as HTMLElement).then(() => nearby.unobserve(target), sayLoadFailed);
      }
    },
    { rootMargin: '100% 0px' },
  );
  onContent((container) => all('[data-slot]', container).forEach((slot) => nearby.observe(slot)));
  onClick('[data-slot]', (slot, event) => {
    event.preventDefault();
    fillSlot(slot).catch(sayLoadFailed);
  });
  onOpen((fold) =>
    all(':scope > .body > [data-subagent]', fold).forEach((host) => fillSubagent(host).catch(sayLoadFailed)),
  );
  // Finding or printing from the browser's menu gives no sign but this. A very long session waits for the keys.
  addEventListener('blur', () => pendingFiles().length <= FEW_FILES && loadAll().catch(sayLoadFailed));
  // The browser's own find can only search what is in the page.
  addEventListener('keydown', ({ ctrlKey, metaKey, key }) => {
    if (((ctrlKey || metaKey) && key === 'f') || key === 'F3')
      loadAll({ subagents: true }).catch(sayLoadFailed);
  });
}
