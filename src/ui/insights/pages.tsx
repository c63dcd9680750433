// Insights, the list of projects, and one project.
import type { ComponentChild, JSX } from 'preact';
import { sumOf, totalsOf } from '../../analysis/digest/insights.ts';
import { queryString } from '../../analysis/digest/names.ts';
import type { Overview, ArchiveScope } from '../../analysis/digest/overview.ts';
import { LineCounts } from '../frame/parts.tsx';
import { Rows } from '../home/Rows.tsx';
import { Activity } from './Activity.tsx';
import { type InsightsView, Table } from './Chart.tsx';
import {
  ChangingFiles,
  FailingCommands,
  projectColumns,
  projectTotals,
  TokenUse,
  WhereWorkWent,
} from './questions.tsx';
import { type ScopeProps, sessionsUrl, timeText } from './scope.ts';

const RECENT_ROWS = 6;

interface OverviewProps {
  view: InsightsView;
  overview: Overview;
}

function spanOf({ view, scope }: ScopeProps): string | undefined {
  const [from, to] = [scope.rows.findLast(({ day }) => day)?.day, scope.rows.find(({ day }) => day)?.day];
  if (!from || !to) return undefined;
  return from === to
    ? view.date(to, 'full')
    : view.t('span', { from: view.date(from, 'full'), to: view.date(to, 'full') });
}

function Headline(props: ScopeProps): JSX.Element {
  const { view, scope } = props;
  const { t, format } = view;
  const { sessions, activeMs, added, removed, open } = totalsOf(scope.rows);
  const figures: [string, ComponentChild][] = [
    [t('sessions'), <a href={sessionsUrl(props)}>{format.number(sessions)}</a>],
    [t('activeTime'), timeText(view, activeMs)],
    [t('filesChanged'), format.number(sumOf(scope.files, ({ changes }) => Math.sign(changes)))],
    [t('linesChanged'), <LineCounts view={view} added={added} removed={removed} />],
    [t('commits'), format.number(sumOf(scope.digests, ({ summary }) => summary.totals.commits))],
    [
      t('openItems'),
      open > 0 ? <a href={sessionsUrl(props, { outcome: 'open' })}>{format.number(open)}</a> : '0',
    ],
  ];
  return (
    <dl class="headline">
      {figures.map(([name, figure]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Insights({ view, overview }: OverviewProps): JSX.Element {
  const props = { view, scope: overview };
  return (
    <main class="leaf insights">
      <div class="leaf-head">
        <h1>{view.t('insights')}</h1>
        <p class="dotted">
          {spanOf(props) && <span>{spanOf(props)}</span>}
          <a href={`${view.root}projects/`}>{view.count('projectCount', overview.projects.size)}</a>
        </p>
      </div>
      <Headline {...props} />
      <div class="charts">
        <Activity {...props} />
        <WhereWorkWent view={view} overview={overview} />
        <TokenUse {...props} />
        <ChangingFiles {...props} />
        <FailingCommands {...props} />
      </div>
    </main>
  );
}

export function Projects({ view, overview }: OverviewProps): JSX.Element {
  const lastDay = ({ rows: [row] }: ArchiveScope): string =>
    row?.day ? view.date(row.day, 'full') : view.t('notRecorded');
  return (
    <main class="leaf narrow">
      <div class="leaf-head">
        <h1>{view.t('projects')}</h1>
      </div>
      <Table
        label={view.t('projects')}
        items={projectTotals(overview)}
        columns={[...projectColumns(view), [view.t('lastSession'), ({ scope }) => lastDay(scope)]]}
      />
    </main>
  );
}

export function Project(props: { view: InsightsView; scope: Required<ArchiveScope> }): JSX.Element {
  const { view, scope } = props;
  const people = [...new Set(scope.rows.map(({ person }) => person))].filter(Boolean).sort();
  return (
    <main class="leaf insights">
      <div class="leaf-head">
        <p class="above">
          <a href={`${view.root}projects/`}>{view.t('projects')}</a>
        </p>
        <h1>{scope.project}</h1>
        <p class="dotted">
          {spanOf(props) && <span>{spanOf(props)}</span>}
          {people.map((person) => (
            <a href={sessionsUrl(props, { person })}>{person}</a>
          ))}
        </p>
      </div>
      <Headline {...props} />
      <section class="recent">
        <div class="recent-head">
          <h2>{view.t('recent')}</h2>
          <a href={sessionsUrl(props)}>{view.t('allSessions')}</a>
          <a href={`${view.root}files/${queryString({ in: scope.project })}`}>{view.t('projectFiles')}</a>
        </div>
        <Rows view={view} rows={scope.rows.slice(0, RECENT_ROWS)} heading="h3" />
      </section>
      <div class="charts">
        <Activity {...props} />
        <ChangingFiles {...props} />
        <FailingCommands {...props} />
        <TokenUse {...props} />
      </div>
    </main>
  );
}
