// What stands in the place of results, or above those that are not quite what was asked for.
import type { JSX } from 'preact';
import { describeFallback, describeMistake } from '../../analysis/search/mistakes.ts';
import { correctionOf } from '../../analysis/search/correction.ts';
import { FILTER_NAMES, FILTERS, isKind } from '../../analysis/search/filter-table.ts';
import { mistakeIn, parseQuery, withoutClause } from '../../analysis/search/query.ts';
import { language, siteUrl } from '../frame/client/page.ts';
import type { ShownResults } from './use-search.ts';
import { t } from './words.ts';

interface Props {
  found: ShownResults;
  setQuery: (query: string) => void;
}

export function Tips({ setQuery }: Pick<Props, 'setQuery'>): JSX.Element {
  return (
    <section class="search-tips">
      <h2>{t('narrow')}</h2>
      <ul>
        {FILTER_NAMES.map((name) => (
          <li>
            <button
              type="button"
              data-stop
              onClick={() =>
                setQuery(isKind(name, 'state') ? `${name}:${FILTERS[name].example} ` : `${name}:`)
              }
            >
              <code>
                <b>{name}:</b>
                {FILTERS[name].example}
              </code>{' '}
              <span>{t(`filter.${name}`)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function NoResults({ found: { query, names }, setQuery }: Props): JSX.Element {
  const clauses = parseQuery(query);
  const mistake = mistakeIn(query);
  const offers = clauses
    .filter(({ filter }) => filter && clauses.length > 1)
    .map((clause) => ({
      label: t('without', { filter: clause.source }),
      query: withoutClause(clauses, clause),
    }));
  const corrected = correctionOf(query, names ?? {});
  if (corrected) offers.unshift({ label: t('corrected', { query: corrected }), query: corrected });
  if (clauses.some(({ filter, quoted }) => quoted && !filter)) {
    const words = clauses.map(({ filter, source, value }) => (filter ? source : value));
    offers.push({ label: t('unquoted'), query: words.join(' ') });
  }
  return (
    <div class="search-notice">
      <h2>{t('none', { query: query.trim() })}</h2>
      <p>{mistake ? describeMistake(mistake, language) : t('noneHint')}</p>
      <div>
        {offers.map((offer) => (
          <button type="button" class="button" data-stop onClick={() => setQuery(offer.query)}>
            {offer.label}
          </button>
        ))}
      </div>
    </div>
  );
}

export function FallbackNotice({ found: { query, names, fallback }, setQuery }: Props): JSX.Element | null {
  if (!fallback) return null;
  const corrected = fallback === 'partial' && correctionOf(query, names ?? {});
  return (
    <p class="search-fallback">
      {describeFallback(fallback, language)}{' '}
      {corrected && (
        <button type="button" class="button" data-stop onClick={() => setQuery(corrected)}>
          {t('corrected', { query: corrected })}
        </button>
      )}
    </p>
  );
}

export function Broken({ retry }: { retry: () => void }): JSX.Element {
  return (
    <div class="search-notice" role="alert">
      <h2>{t('broken')}</h2>
      <div>
        <button type="button" class="button primary" data-stop onClick={retry}>
          {t('retry')}
        </button>
        <a class="button" href={siteUrl('')} data-stop>
          {t('sessions')}
        </a>
      </div>
    </div>
  );
}
