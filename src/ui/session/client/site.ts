import { registerShortcuts } from '../../frame/client/keys.ts';
import { offerReplay } from '../../replay/offer.ts';
import { onClick, sayLoadFailed, sessionRoot, t } from './dom.ts';
import { startExpanding } from './expand.ts';
import { startHighlighting } from './highlight.ts';
import { copy } from './links.ts';
import { startParts } from './parts.ts';
import { startSession } from './start.ts';

async function fetchMarkdown(): Promise<string> {
  const response = await fetch('session.md');
  if (!response.ok) throw new Error(`Could not load session.md (status ${response.status}).`);
  return response.text();
}

/** The session page on the site, where more can be loaded. */
export function startSiteSession(): void {
  startParts();
  startExpanding();
  const words = new URLSearchParams(location.search).get('mark');
  startSession()
    .then(async (target) => words && (await import('./marks.ts')).markWords(words, target))
    .catch(sayLoadFailed);
  startHighlighting();
  offerReplay({
    pauseCeiling: Number(sessionRoot().dataset.pauseCeiling),
    loadData: async () => (await import('../../replay/site-data.ts')).loadFromSite(),
  });

  const copyMarkdown = (): void => void copy(fetchMarkdown(), t('markdownCopied'));
  onClick('[data-action="copy-markdown"]', copyMarkdown);
  registerShortcuts({ keys: ['m'], label: t('copyMarkdown'), run: copyMarkdown });

  document.addEventListener('sessionbook:changed', (event) => {
    event.preventDefault();
    import('./refresh.ts').then(({ refresh }) => refresh()).catch(sayLoadFailed);
  });
}
