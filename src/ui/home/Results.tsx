import { ArrowRight, X } from 'lucide';
import type { JSX } from 'preact';
import { select, type FilteredList } from '../../analysis/digest/filter.ts';
import { projectUrl, queryString } from '../../analysis/digest/names.ts';
import { Icon } from '../frame/Icon.tsx';
import type { HomeProps } from './Facets.tsx';
import { filterLabel } from './labels.ts';
import { Rows } from './Rows.tsx';

type ActiveFilter = FilteredList['active'][number];

function queryWith({ sort }: FilteredList, filters: ActiveFilter[]): string {
  return queryString(sort === 'newest' ? filters : [...filters, ['sort', sort]]);
}

const queryWithout = (selection: FilteredList, dropped: ActiveFilter): string =>
  queryWith(
    selection,
    selection.active.filter((filter) => filter !== dropped),
  );

function Chips({ view, all, selection }: HomeProps): JSX.Element {
  const [project, another] = selection.active
    .filter(([name]) => name === 'project')
    .map(([, value]) => value);
  return (
    <p class="chips">
      {selection.active.map((filter) => {
        const label = filterLabel(view, all, ...filter);
        return (
          <a
            class="filter-chip"
            href={`./${queryWithout(selection, filter)}`}
            data-query
            aria-label={view.t('remove', { filter: label })}
          >
            <span>{label}</span>
            <Icon icon={X} />
          </a>
        );
      })}
      {selection.active.length > 1 && (
        <a href={`./${queryWith(selection, [])}`} data-query>
          {view.t('clear')}
        </a>
      )}
      {project && !another && selection.rows.length > 0 && (
        <a class="onward" href={view.root + projectUrl(project)}>
          {view.t('aboutProject')} <Icon icon={ArrowRight} />
        </a>
      )}
    </p>
  );
}

/** Names each filter whose removal would bring sessions back. */
function NoMatch({ view, all, selection }: HomeProps): JSX.Element {
  const ways = selection.active.map((filter) => {
    const query = queryWithout(selection, filter);
    return { filter, query, count: select(all, new URLSearchParams(query)).rows.length };
  });
  return (
    <div class="nothing">
      <p>{view.t('noMatch')}</p>
      {ways
        .filter(({ count }) => count > 0)
        .map(({ filter, query, count }) => (
          <p>
            <a href={`./${query}`} data-query>
              {view.t('without', { filter: filterLabel(view, all, ...filter) })}
            </a>{' '}
            <span class="muted">· {view.count('sessionCount', count)}</span>
          </p>
        ))}
    </div>
  );
}

export function Results({ shown, ...props }: HomeProps & { shown: number }): JSX.Element {
  const { view, selection } = props;
  return (
    <>
      {selection.active.length > 0 && <Chips {...props} />}
      {selection.rows.length === 0 ? (
        <NoMatch {...props} />
      ) : (
        <Rows view={view} rows={selection.rows.slice(0, shown)} />
      )}
      {selection.rows.length > shown && (
        <a class="button next-page" href={`${view.root}all/`} data-more>
          {view.t('more')}
        </a>
      )}
    </>
  );
}

export function countLine({ view, all, selection }: HomeProps): string {
  const total = view.count('sessionCount', all.length);
  return selection.active.length > 0
    ? view.t('matching', { number: view.format.number(selection.rows.length), total })
    : total;
}
