// The bar charts, a function for each question.
import type { JSX } from 'preact';
import { fileUrl, projectUrl } from '../../analysis/digest/names.ts';
import {
  type FileTally,
  countSessions,
  failingCommands,
  type ModelUse,
  type Totals,
  totalsBy,
  useByModel,
} from '../../analysis/report/figures.ts';
import type { LedgerEntry } from '../../analysis/report/ledger.ts';
import { LineCounts, ShortPath } from '../frame/parts.tsx';
import { Bars, Chart, type Columns, type InsightsView } from './Chart.tsx';
import { costText, type ScopeProps, sessionsUrl, timeText } from './scope.ts';

export const projectColumns = (view: InsightsView): Columns<Totals & { name: string }> => [
  [view.t('project'), ({ name }) => <a href={view.root + projectUrl(name)}>{name}</a>],
  [view.t('sessions'), ({ sessions }) => view.format.number(sessions)],
  [view.t('activeTime'), ({ activeMs }) => timeText(view, activeMs)],
  [view.t('estimatedCost'), (totals) => costText(view, totals)],
  [
    view.t('linesChanged'),
    ({ added, removed }) => <LineCounts view={view} added={added} removed={removed} />,
  ],
];

/** How many sessions have no entry of this kind. */
const sessionsWithout = (entries: LedgerEntry[], has: (entry: LedgerEntry) => boolean): number =>
  countSessions(entries) - countSessions(entries.filter(has));

export function WhereWorkWent(props: ScopeProps): JSX.Element {
  const { view, entries } = props;
  const items = totalsBy(entries, 'project').sort((a, b) => (b.activeMs ?? -1) - (a.activeMs ?? -1));
  const untimed = sessionsWithout(entries, ({ activeMs }) => activeMs !== undefined);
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
        bar={(totals) => ({
          href: sessionsUrl(props, { project: totals.name }),
          label: totals.name,
          value: totals.activeMs ?? 0,
          figure: [
            timeText(view, totals.activeMs),
            ...(totals.costUsd === undefined ? [] : [costText(view, totals)]),
          ].join(' · '),
        })}
      />
    </Chart>
  );
}

export function ChangingFiles({ view, items }: { view: InsightsView; items: FileTally[] }): JSX.Element {
  const { t, format } = view;
  const href = (file: FileTally): string => view.root + fileUrl(file);
  // Until some file has changed in two sessions, bars of sessions would all be alike.
  const measure = items.some(({ sessions }) => sessions > 1) ? 'sessions' : 'changes';
  const severalProjects = items.some(({ project }) => project !== items[0]?.project);
  const label = ({ path, project }: FileTally): JSX.Element => (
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
  const { view, entries } = props;
  const { t, format } = view;
  const items = failingCommands(entries);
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

export function Cost(props: ScopeProps): JSX.Element {
  const { view, entries } = props;
  const { t, format } = view;
  const items = useByModel(entries);
  const unmetered = sessionsWithout(entries, ({ spend }) => spend.length > 0);
  const unpriced = items.flatMap(({ notPriced = [] }) => notPriced);
  const caveats = [
    unpriced.length > 0 && t('notPricedModels', { models: unpriced.join(', ') }),
    unmetered > 0 && view.count('noUsage', unmetered),
  ];
  // Without any price, tokens are the nearest measure.
  const measure = items.some(({ costUsd }) => costUsd) ? 'costUsd' : 'tokens';
  const href = ({ name }: ModelUse): string => sessionsUrl(props, { model: name });
  return (
    <Chart
      view={view}
      question={t('cost')}
      measure={t(`cost.${measure}`)}
      caveat={caveats.filter(Boolean).join(' ')}
      items={items}
      columns={[
        [t('model'), (use) => <a href={href(use)}>{use.name || t('notRecorded')}</a>],
        [t('estimatedCost'), (use) => costText(view, use)],
        ...(['input', 'output', 'cacheRead', 'cacheWrite'] as const).map(
          (kind): Columns<ModelUse>[number] => [t(kind), ({ usage }) => format.compact(usage[kind])],
        ),
      ]}
    >
      <Bars
        items={items}
        bar={(use) => ({
          href: href(use),
          label: use.name || t('notRecorded'),
          value: use[measure] ?? 0,
          figure: measure === 'tokens' ? format.compact(use.tokens ?? 0) : costText(view, use),
        })}
      />
    </Chart>
  );
}
