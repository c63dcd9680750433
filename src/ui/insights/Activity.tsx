import type { JSX } from 'preact';
import { activityOf, type PeriodTotals } from '../../analysis/report/activity.ts';
import { LineCounts } from '../frame/parts.tsx';
import { Chart, share } from './Chart.tsx';
import { costText, type ScopeProps, sessionsUrl, timeText } from './scope.ts';

const AXIS_LABELS = 8;
const AXIS_STYLES = { day: 'day', week: 'day', month: 'shortMonth', year: 'year' } as const;

export function Activity(props: ScopeProps): JSX.Element {
  const { view, entries, filter } = props;
  const { t, date, format } = view;
  const { unit, periods, undated } = activityOf(entries);
  const most = periods.reduce((largest, { sessions }) => Math.max(largest, sessions), 0);
  const peak = periods.find(({ sessions }) => sessions === most);
  const labelEvery = Math.ceil(periods.length / AXIS_LABELS);
  // In the middle of each stretch, so that none reaches past either end.
  const hasLabel = (index: number): boolean =>
    index % labelEvery === Math.floor(labelEvery / 2) && periods.length - index > labelEvery / 2;
  const href = ({ from, to }: PeriodTotals): string =>
    sessionsUrl(props, {
      from: filter.from && filter.from > from ? filter.from : from,
      to: filter.to && filter.to < to ? filter.to : to,
    });
  const nameOf = ({ from, to }: PeriodTotals): string =>
    unit === 'week'
      ? t('span', { from: date(from, 'day'), to: date(to, 'full') })
      : date(from, unit === 'day' ? 'full' : unit);

  function column(period: PeriodTotals, index: number): JSX.Element {
    const label = `${nameOf(period)}: ${view.count('sessionCount', period.sessions)}`;
    const top = share(most - period.sessions, most);
    return (
      <li>
        {period.sessions > 0 && (
          <a href={href(period)} title={label} aria-label={label}>
            <svg aria-hidden="true">
              <rect y={top} width="100%" height={share(period.sessions, most)} />
              <text class={period === peak ? 'peak' : undefined} x="50%" y={top} dy="-5">
                {format.compact(period.sessions)}
              </text>
            </svg>
          </a>
        )}
        {hasLabel(index) && <span aria-hidden="true">{date(period.from, AXIS_STYLES[unit])}</span>}
      </li>
    );
  }

  return (
    <Chart
      view={view}
      question={t('when')}
      measure={t(`when.${unit}`)}
      caveat={undated > 0 && view.count('noTimes', undated)}
      items={periods.filter(({ sessions }) => sessions > 0).reverse()}
      columns={[
        [t('period'), (period) => <a href={href(period)}>{nameOf(period)}</a>],
        [t('sessions'), ({ sessions }) => format.number(sessions)],
        [t('activeTime'), ({ activeMs }) => timeText(view, activeMs)],
        [t('estimatedCost'), (period) => costText(view, period)],
        [
          t('linesChanged'),
          ({ added, removed }) => <LineCounts view={view} added={added} removed={removed} />,
        ],
      ]}
    >
      <ol class="columns" data-few={periods.length <= 31 || undefined}>
        {periods.map(column)}
      </ol>
    </Chart>
  );
}
