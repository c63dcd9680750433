import { startChanges } from '../../changes/offer.ts';
import { registerShortcuts } from '../../frame/client/keys.ts';
import { offerReplay } from '../../replay/offer.ts';
import { fetchFresh } from './data.ts';
import { all, CHANGED, onClick, onContent, sayLoadFailed, sessionRoot, t } from './dom.ts';
import { startExpanding } from './expand.ts';
import { startHighlighting } from './highlight.ts';
import { copy } from './links.ts';
import { startSlots } from './slot-triggers.ts';
import { startSession } from './start.ts';

const fetchText = async (url: string): Promise<string> => (await fetchFresh(url)).text();

/** The browser's own download would take a copy from its cache, however old. */
async function save({ href }: HTMLAnchorElement): Promise<void> {
  const [content, { download }] = await Promise.all([fetchText(href), import('../../share/deliver.ts')]);
  const name = href.slice(href.lastIndexOf('/') + 1);
  download({ name, isFolder: false, files: [{ path: name, content }] });
}

/** The session page on the site, where more can be loaded. */
export function startSiteSession(): void {
  startChanges();
  startSlots();
  startExpanding();
  const words = new URLSearchParams(location.search).get('mark');
  startSession()
    .then(async (isReturn) => words && (await import('./marks.ts')).markWords(words, { stay: isReturn }))
    .catch(sayLoadFailed);
  startHighlighting();
  onContent((container) => {
    const errors = all('.known-errors [data-error]', container);
    // The page is whole without this note.
    if (errors.length > 0)
      import('./known-errors.ts').then(({ showKnown }) => showKnown(errors)).catch(() => {});
  });
  offerReplay({
    pauseCeiling: Number(sessionRoot().dataset.pauseCeiling),
    loadData: async () => (await import('../../replay/site-data.ts')).loadFromSite(),
  });

  const copyMarkdown = (): void => void copy(fetchText('session.md'), t('markdownCopied'));
  onClick('[data-action="copy-markdown"]', copyMarkdown);
  registerShortcuts({ keys: ['m'], label: t('copyMarkdown'), run: copyMarkdown });
  onClick('[data-action="copy-command"]', (button) =>
    copy(button.previousElementSibling!.textContent, t('commandCopied')),
  );
  onClick<HTMLAnchorElement>('.rail a[download]', (link, event) => {
    event.preventDefault();
    save(link).catch(sayLoadFailed);
  });

  document.addEventListener(CHANGED, (event) => {
    event.preventDefault();
    import('./refresh.ts').then(({ refresh }) => refresh()).catch(sayLoadFailed);
  });
}
