// The home page as it first loads. src/ui/home/client/start.tsx redraws the facets and the results.
import { ListFilter } from 'lucide';
import type { JSX } from 'preact';
import { select, SORT_NAMES } from '../../analysis/digest/filter.ts';
import type { Row } from '../../analysis/digest/rows.ts';
import { AGENT_NAMES } from '../../model/agents.ts';
import { LOCALES } from '../../model/words/index.ts';
import { Icon } from '../frame/Icon.tsx';
import { Facets } from './Facets.tsx';
import { countLine, Results } from './Results.tsx';
import { type HomeView, PAGE_ROWS } from './Rows.tsx';
import { StripLegend } from './Strip.tsx';

const IMPORT_COMMAND = 'sessionbook build --local';

export function EmptyArchive({ view }: { view: HomeView }): JSX.Element {
  const agents = new Intl.ListFormat(LOCALES[view.language]).format(Object.values(AGENT_NAMES));
  return (
    <main class="leaf notice">
      <h1>{view.t('empty')}</h1>
      <p>{view.t('emptyAgents', { agents })}</p>
      <pre>{IMPORT_COMMAND}</pre>
      <p class="muted">{view.t('emptyFolder')}</p>
    </main>
  );
}

export function Home({ view, all, demo }: { view: HomeView; all: Row[]; demo: boolean }): JSX.Element {
  const { t } = view;
  const props = { view, all, selection: select(all, new URLSearchParams()) };
  return (
    <main class="leaf home">
      <div class="home-head">
        <h1>{t('sessions')}</h1>
        <p class="muted">
          <span id="count" role="status">
            {countLine(props)}
          </span>
          {' · '}
          <a href={`${view.root}projects/`}>
            {view.count('projectCount', new Set(all.map(({ project }) => project)).size)}
          </a>
        </p>
        <div class="home-tools needs-script">
          <input
            class="field"
            type="search"
            name="q"
            placeholder={t('filterHint')}
            aria-label={t('filterTitles')}
            autocomplete="off"
          />
          <select class="field" name="sort" aria-label={t('sort')} autocomplete="off">
            {SORT_NAMES.map((sort) => (
              <option value={sort}>{t(`sort.${sort}`)}</option>
            ))}
          </select>
          <button
            type="button"
            class="button"
            data-action="filters"
            aria-haspopup="dialog"
            aria-label={t('filters')}
          >
            <Icon icon={ListFilter} />
          </button>
        </div>
        <div class="home-hints">
          {demo && (
            <p class="demo-hint">
              {t('demo')} <code>{IMPORT_COMMAND}</code>
            </p>
          )}
          <StripLegend view={view} />
        </div>
      </div>
      <div id="results">
        <Results {...props} shown={PAGE_ROWS} />
      </div>
      <section class="home-side needs-script" aria-label={t('filters')}>
        <div id="filters">
          <div id="facets">
            <Facets {...props} />
          </div>
          {(['from', 'to'] as const).map((name) => (
            <label class="range">
              <span>{t(name)}</span>
              <input class="field" type="date" name={name} max="9999-12-31" autocomplete="off" />
            </label>
          ))}
        </div>
      </section>
      <dialog class="filter-sheet" aria-labelledby="sheet-title">
        <form method="dialog" class="sheet-head">
          <h2 id="sheet-title">{t('filters')}</h2>
          <button class="button primary">{t('showSessions')}</button>
        </form>
      </dialog>
    </main>
  );
}
