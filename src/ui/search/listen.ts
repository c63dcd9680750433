// The part of search that every page loads.
import { pageUrl } from '../frame/client/index-links.ts';
import { siteUrl } from '../frame/client/page.ts';

/** While the dialog is open, the page's address holds its query under this name. */
export const DIALOG_PARAMETER = 'search';

function openSearch(): void {
  const field = document.querySelector<HTMLInputElement>('.search-page input');
  if (field) {
    field.focus();
    return field.select();
  }
  const toPage = (): void => location.assign(pageUrl(siteUrl('search/')));
  // A site without an index has no search in its bar, and a page that says why.
  if (!document.querySelector('.bar [data-action="search"]')) return toPage();

  // What is typed while the dialog loads belongs in it, and must not run shortcuts.
  let typed = '';
  const keep = (event: KeyboardEvent): void => {
    if (event.key.length > 1 || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    typed += event.key;
  };
  addEventListener('keydown', keep, true);
  void import('./dialog.tsx')
    .then(({ openDialog }) => openDialog(typed), toPage)
    .finally(() => removeEventListener('keydown', keep, true));
}

export function listenForSearch(): void {
  document.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!(event.target instanceof Element) || !event.target.closest('[data-action="search"]')) return;
    event.preventDefault();
    openSearch();
  });
  if (new URLSearchParams(location.search).has(DIALOG_PARAMETER)) openSearch();
}
