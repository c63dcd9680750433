// The bar charts, a function for each question.
import type { JSX } from 'preact';
import type { FileEntry } from '../../analysis/digest/file-index.ts';
import {
  failingCommands,
  mostChanged,
  tokensByModel,
  type Totals,
  totalsOf,
} from '../../analysis/digest/insights.ts';
import { fileUrl, projectUrl } from '../../analysis/digest/names.ts';
import type { Overview, ArchiveScope } from '../../analysis/digest/overview.ts';
import { totalTokens } from '../../model/stats.ts';
import { LineCounts, ShortPath } from '../frame/parts.tsx';
import { Bars, Chart, type Columns, type InsightsView } from './Chart.tsx';
import { type ScopeProps, sessionsUrl, timeText } from './scope.ts';

type ProjectTotals = Totals & { scope: Required<ArchiveScope> };

export const projectTotals = ({ projects }: Overview): ProjectTotals[] =>
  [...projects.values()].map((scope) => ({ scope, ...totalsOf(scope.rows) }));

export const projectColumns = (view: InsightsView): Columns<ProjectTotals> => [
  [view.t('project'), ({ scope }) => <a href={view.root + projectUrl(scope.project)}>{scope.project}</a>],
  [view.t('sessions'), ({ sessions }) => view.format.number(sessions)],
  [view.t('activeTime'), ({ activeMs }) => timeText(view, activeMs)],
  [
    view.t('linesChanged'),
    ({ added, removed }) => <LineCounts view={view} added={added} removed={removed} />,
  ],
];

export function WhereWorkWent({ view, overview }: { view: InsightsView; overview: Overview }): JSX.Element {
  const items = projectTotals(overview).sort((a, b) => (b.activeMs ?? -1) - (a.activeMs ?? -1));
  const untimed = overview.rows.filter(({ activeMs }) => activeMs === undefined).length;
  return (
    <Chart
      view={view}
      question={view.t('where')}
      measure={view.t('whereHow')}
      caveat={untimed > 0 && view.count('noTimes', untimed)}
      items={items}
      columns={projectColumns(view)}
    >
      <Bars
        items={items}
        bar={({ scope, activeMs }) => ({
          href: sessionsUrl({ view, scope }),
          label: scope.project,
          value: activeMs ?? 0,
          figure: timeText(view, activeMs),
        })}
      />
    </Chart>
  );
}

export function ChangingFiles({ view, scope }: ScopeProps): JSX.Element {
  const { t, format } = view;
  const items = mostChanged(scope.files);
  const href = (file: FileEntry): string => view.root + fileUrl(file);
  // Until some file has changed in two sessions, bars of sessions would all be alike.
  const measure = items.some(({ sessions }) => sessions > 1) ? 'sessions' : 'changes';
  const severalProjects = items.some(({ project }) => project !== items[0]?.project);
  const label = ({ path, project }: FileEntry): JSX.Element => (
    <>
      <ShortPath path={path} />
      {severalProjects && <span class="muted">{project}</span>}
    </>
  );
  return (
    <Chart
      view={view}
      question={t('churn')}
      measure={t(`churn.${measure}`)}
      caveat={items.length === 0 && t('noChurn')}
      items={items}
      columns={[
        [t('file'), (file) => <a href={href(file)}>{file.path}</a>],
        [t('project'), ({ project }) => project],
        [t('sessions'), ({ sessions }) => format.number(sessions)],
        [t('changes'), ({ changes }) => format.number(changes)],
      ]}
    >
      <Bars
        items={items}
        bar={(file) => ({
          href: href(file),
          label: label(file),
          value: file[measure],
          figure: view.count(measure === 'sessions' ? 'sessionCount' : 'changeCount', file[measure]),
        })}
      />
    </Chart>
  );
}

export function FailingCommands(props: ScopeProps): JSX.Element {
  const { view, scope } = props;
  const { t, format } = view;
  const items = failingCommands(scope.digests);
  return (
    <Chart
      view={view}
      question={t('failing')}
      measure={t('failingHow')}
      caveat={items.length === 0 && t('noFailing')}
      items={items}
      columns={[
        [t('command'), ({ name }) => <a href={sessionsUrl(props, { failed: name })}>{name}</a>],
        [t('failures'), ({ failures }) => format.number(failures)],
        [t('runs'), ({ runs }) => format.number(runs)],
        [t('sessions'), ({ sessions }) => format.number(sessions)],
      ]}
    >
      <Bars
        items={items}
        tone="failing"
        bar={({ name, failures, runs }) => ({
          href: sessionsUrl(props, { failed: name }),
          label: <code>{name}</code>,
          value: failures,
          whole: runs,
          figure: t('failedOf', { failures: format.number(failures), runs: format.number(runs) }),
        })}
      />
    </Chart>
  );
}

export function TokenUse(props: ScopeProps): JSX.Element {
  const { view, scope } = props;
  const { t, format } = view;
  const items = tokensByModel(scope.digests);
  const unmetered = scope.digests.filter(
    ({ work }) => !work.tokens.some(([, usage]) => totalTokens(usage)),
  ).length;
  return (
    <Chart
      view={view}
      question={t('usage')}
      measure={t('usageHow')}
      caveat={unmetered > 0 && view.count('noUsage', unmetered)}
      items={items}
      columns={[
        [t('model'), ({ model }) => <a href={sessionsUrl(props, { model })}>{model || t('notRecorded')}</a>],
        ...(['input', 'output', 'cacheRead', 'cacheWrite'] as const).map(
          (kind): Columns<(typeof items)[number]>[number] => [
            t(kind),
            ({ usage }) => format.number(usage[kind]),
          ],
        ),
      ]}
    >
      <Bars
        items={items}
        bar={({ model, usage }) => ({
          href: sessionsUrl(props, { model }),
          label: model || t('notRecorded'),
          value: totalTokens(usage) - usage.cacheRead,
          whole: totalTokens(usage),
          figure: format.compact(totalTokens(usage)),
        })}
      />
    </Chart>
  );
}
