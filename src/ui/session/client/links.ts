// Links within the session: following them, and copying them.
import { splitId } from '../../../model/element-ids.ts';
import { parseAnchor } from '../../../model/anchor.ts';
import { isFileAnchor } from '../depths.ts';
import { copyText } from '../../frame/client/clipboard.ts';
import { onClick, say, sayLoadFailed, t } from './dom.ts';
import { turnOfItemAnchor } from './folds.ts';
import { pushEntry, returnToEntry } from './history.ts';
import { goTo } from './reveal.ts';

/** The text may be a promise: some browsers only allow copying in the very moment of the click. */
export async function copy(text: string | Promise<string>, done: string): Promise<void> {
  say((await copyText(text)) ? done : t('copyFailed'));
}

/** Without the reader's own view settings. The address bar gets it too, for where copying is not allowed. */
export function copyLink(link: HTMLAnchorElement): Promise<void> {
  const url = new URL(link.href);
  if (url.pathname === location.pathname) history.replaceState(history.state, '', url.hash);
  url.search = '';
  return copy(url.href, t('linkCopied'));
}

const isAnchor = (hash: string): boolean =>
  isFileAnchor(hash.slice(1)) ||
  (parseAnchor(splitId(hash.slice(1)).anchor) ?? turnOfItemAnchor(hash.slice(1))) !== undefined;

const follow = async (): Promise<void> =>
  isAnchor(location.hash) ? void (await goTo(location.hash.slice(1))) : undefined;

/** Resolves to whether the reader has been here before. */
async function arrive(): Promise<boolean> {
  const isReturn = await returnToEntry();
  if (!isReturn) await follow();
  return isReturn;
}

/** Resolves once the page shows what its address names, to whether that is a view that the reader had left. */
export function startLinks(): Promise<boolean> {
  onClick<HTMLAnchorElement>('a[data-copy]', (link, event) => {
    event.preventDefault();
    return copyLink(link);
  });
  onClick<HTMLAnchorElement>('a[href^="#"]', ({ hash }, event) => {
    if (!isAnchor(hash)) return;
    event.preventDefault();
    if (hash !== location.hash) pushEntry(hash);
    document.querySelector<HTMLElement>('.outline:popover-open')?.hidePopover();
    follow().catch(sayLoadFailed);
  });
  addEventListener('popstate', () => arrive().catch(sayLoadFailed));
  return arrive();
}
