// Insights, the list of projects, and one project.
import type { JSX } from 'preact';
import { queryString } from '../../analysis/digest/names.ts';
import type { Overview } from '../../analysis/digest/overview.ts';
import { totalsBy } from '../../analysis/report/figures.ts';
import { monthOf, selectEntries } from '../../analysis/report/ledger.ts';
import { Rows } from '../home/Rows.tsx';
import { type InsightsView, Table } from './Chart.tsx';
import { Controls } from './Controls.tsx';
import { Figures } from './Figures.tsx';
import { projectColumns } from './questions.tsx';
import { sessionsUrl, spanText } from './scope.ts';

const RECENT_ROWS = 6;

interface OverviewProps {
  view: InsightsView;
  overview: Overview;
}

export function Insights({ view, overview }: OverviewProps): JSX.Element {
  const props = { view, filter: {}, entries: overview.ledger };
  const months = new Set(overview.ledger.map(({ day }) => monthOf(day)));
  return (
    <main class="leaf insights">
      <div class="leaf-head">
        <h1>{view.t('insights')}</h1>
        <p class="dotted">
          <span id="span" role="status">
            {spanText(props)}
          </span>
          <a href={`${view.root}projects/`}>{view.count('projectCount', overview.projects.size)}</a>
        </p>
      </div>
      <Controls view={view} overview={overview} />
      <div id="figures" data-months={[...months].join(' ')}>
        <Figures {...props} />
      </div>
    </main>
  );
}

export function Projects({ view, overview }: OverviewProps): JSX.Element {
  function lastDay(name: string): string {
    const day = overview.rows.find(({ project }) => project === name)?.day;
    return day ? view.date(day, 'full') : view.t('notRecorded');
  }
  return (
    <main class="leaf narrow">
      <div class="leaf-head">
        <h1>{view.t('projects')}</h1>
      </div>
      <Table
        label={view.t('projects')}
        items={totalsBy(overview.ledger, 'project')}
        columns={[...projectColumns(view), [view.t('lastSession'), ({ name }) => lastDay(name)]]}
      />
    </main>
  );
}

export function Project({ view, overview, project }: OverviewProps & { project: string }): JSX.Element {
  const filter = { project };
  const props = { view, filter, entries: selectEntries(overview.ledger, filter) };
  const rows = overview.rows.filter((row) => row.project === project);
  const people = [...new Set(rows.map(({ person }) => person))].filter(Boolean).sort();
  const span = spanText(props);
  return (
    <main class="leaf insights">
      <div class="leaf-head">
        <p class="above">
          <a href={`${view.root}projects/`}>{view.t('projects')}</a>
        </p>
        <h1>{project}</h1>
        <p class="dotted">
          {span && <span>{span}</span>}
          {people.map((person) => (
            <a href={sessionsUrl(props, { person })}>{person}</a>
          ))}
        </p>
      </div>
      <Figures {...props}>
        <section class="recent">
          <div class="recent-head">
            <h2>{view.t('recent')}</h2>
            <a href={sessionsUrl(props)}>{view.t('allSessions')}</a>
            <a href={`${view.root}files/${queryString({ in: project })}`}>{view.t('projectFiles')}</a>
          </div>
          <Rows view={view} rows={rows.slice(0, RECENT_ROWS)} heading="h3" />
        </section>
      </Figures>
    </main>
  );
}
