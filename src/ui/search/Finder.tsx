// The search field and its results, in the dialog and on the page.
import { Search, X } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import { parseQuery, withoutClause } from '../../analysis/search/query.ts';
import { siteUrl } from '../frame/client/page.ts';
import { Broken, FallbackNotice, NoResults, Tips } from './Notices.tsx';
import { moveFocus, rememberPlace, rememberedPlace, stopAt, stopsIn, writeQuery } from './place.ts';
import { FileList, ResultGroup } from './Results.tsx';
import { type Searching, useSearch } from './use-search.ts';
import { t } from './words.ts';

interface Props {
  /** The name under which the address holds the query. */
  parameter: string;
  typed?: string;
  /** Set in the dialog. */
  onClose?: () => void;
}

function statusOf({ found: { query, matches, mayContinue, broken, fallback }, busy }: Searching): string {
  if (busy) return t('searching');
  if (broken || parseQuery(query).length === 0) return '';
  const all = fallback === 'partial' ? 'countPartial' : 'count';
  return t(mayContinue ? 'countSoFar' : all, { count: matches.length });
}

function Chips({
  query,
  setQuery,
}: {
  query: string;
  setQuery: (query: string) => void;
}): JSX.Element | null {
  const clauses = parseQuery(query);
  const filters = clauses.filter(({ filter }) => filter);
  if (filters.length === 0) return null;
  return (
    <ul class="search-chips" aria-label={t('filters')}>
      {filters.map((clause) => (
        <li>
          <button
            type="button"
            aria-label={t('removeFilter', { filter: clause.source })}
            onClick={() => setQuery(withoutClause(clauses, clause))}
          >
            <span>{clause.source}</span> <Icon icon={X} />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Finder({ parameter, typed, onClose }: Props): JSX.Element {
  const [query, setQuery] = useState(
    () => typed || (new URLSearchParams(location.search).get(parameter) ?? ''),
  );
  const [restored] = useState(() => rememberedPlace(query));
  const searching = useSearch(query, restored?.results ?? 0);
  const { found, busy, showMore, retry } = searching;
  const [field, body] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  /** What to do once the results that were asked for are on screen. */
  const whenShown = useRef(restored && ((stops: HTMLElement[]): void => stopAt(stops, restored)?.focus()));

  useLayoutEffect(() => writeQuery(parameter, query), [query]);
  useEffect(() => void (restored || field.current?.focus()), []);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [found.query]);
  useLayoutEffect(() => {
    if (busy) return;
    whenShown.current?.(stopsIn(body.current));
    whenShown.current = undefined;
  });

  function edit(next: string): void {
    whenShown.current = undefined;
    setQuery(next);
    field.current?.focus();
  }

  function submit(event: Event): void {
    event.preventDefault();
    const useFirst = (stops: HTMLElement[]): void => {
      const first = stops.find((stop) => stop.matches('.search-hit, .search-file'));
      if (onClose) first?.click();
      else first?.focus();
    };
    if (busy) whenShown.current = useFirst;
    else useFirst(stopsIn(body.current));
  }

  function more(): void {
    const firstNew = stopsIn(body.current).length - 1;
    whenShown.current = (stops) => (stops[firstNew] ?? stops.at(-1))?.focus();
    showMore();
  }

  function content(): JSX.Element | null {
    if (found.broken)
      return (
        <Broken
          retry={() => {
            edit(query);
            retry();
          }}
        />
      );
    if (parseQuery(found.query).length === 0) return busy ? null : <Tips setQuery={edit} />;
    if (found.matches.length === 0) return <NoResults found={found} setQuery={edit} />;
    return (
      <>
        <FallbackNotice found={found} setQuery={edit} />
        {found.files.length > 0 && <FileList files={found.files} />}
        <ol>
          {found.matches.map((match) => (
            <ResultGroup key={`${found.query} ${match.result.url}`} match={match} onError={retry} />
          ))}
        </ol>
        {found.mayContinue && (
          <button type="button" class="button search-more" data-stop onClick={more}>
            {t('more')}
          </button>
        )}
      </>
    );
  }

  return (
    <div class="search" onKeyDown={(event) => moveFocus(event, field.current, stopsIn(body.current))}>
      <form class="search-form" role="search" onSubmit={submit}>
        <Icon icon={Search} />
        <input
          ref={field}
          type="search"
          name="q"
          value={query}
          aria-label={t('label')}
          placeholder={t('placeholder')}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="search"
          onInput={(event) => edit(event.currentTarget.value)}
        />
        {onClose && (
          <button type="button" class="button quiet" aria-label={t('close')} onClick={onClose}>
            <Icon icon={X} />
          </button>
        )}
      </form>
      <div class="search-state">
        {found.fallback !== 'text' && <Chips query={query} setQuery={edit} />}
        <p role="status">{statusOf(searching)}</p>
      </div>
      <div
        ref={body}
        class="search-body"
        aria-busy={busy}
        onClick={({ target }) => rememberPlace(query, found.matches.length, target)}
      >
        {content()}
      </div>
      {onClose && (
        <p class="search-foot">
          <span>{t('keys')}</span>
          <a href={siteUrl(`search/?${new URLSearchParams({ q: query })}`)}>{t('asPage')}</a>
        </p>
      )}
    </div>
  );
}
