import { KNOWN_ERRORS_PATH, type KnownErrors } from '../../../analysis/report/ledger.ts';
import { siteUrl } from '../../frame/client/page.ts';
import { fetchFresh } from './data.ts';
import { t } from './dom.ts';
import { keepingPlace } from './place.ts';

const MOST_SHOWN = 3;

/** Shows those of the page's errors that other sessions met too. */
export async function showKnown(errors: HTMLElement[]): Promise<void> {
  const known = new Map(
    Object.entries((await (await fetchFresh(siteUrl(KNOWN_ERRORS_PATH))).json()) as KnownErrors),
  );
  keepingPlace(() => {
    for (const error of errors.filter(({ dataset }) => known.has(dataset.error!)).slice(0, MOST_SHOWN)) {
      const [sessions, fix] = known.get(error.dataset.error!)!;
      error.lastElementChild!.textContent = `${t('alsoIn', { count: sessions - 1 })} ${fix.replaceAll('`', '')}`;
      error.hidden = false;
    }
  });
}
