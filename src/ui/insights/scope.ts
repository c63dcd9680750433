import { queryString } from '../../analysis/digest/names.ts';
import type { SpendTotals } from '../../analysis/cost/spend.ts';
import { spanOf } from '../../analysis/report/activity.ts';
import type { LedgerEntry, LedgerFilter } from '../../analysis/report/ledger.ts';
import type { InsightsView } from './Chart.tsx';

export interface ScopeProps {
  view: InsightsView;
  filter: LedgerFilter;
  /** From `selectEntries`, with that filter. */
  entries: LedgerEntry[];
}

/** The home page with the filter in force, and these on top. */
export function sessionsUrl(
  { view, filter }: Pick<ScopeProps, 'view' | 'filter'>,
  more: Record<string, string> = {},
): string {
  const values = Object.entries({ ...filter, ...more }).filter(([, value]) => value !== undefined);
  return view.root + queryString(values);
}

export const timeText = (view: InsightsView, activeMs: number | undefined): string =>
  activeMs === undefined ? view.t('notRecorded') : view.format.duration(activeMs);

export function costText({ t, format }: InsightsView, { costUsd, notPriced }: SpendTotals): string {
  if (costUsd === undefined) return t(notPriced ? 'notPriced' : 'notRecorded');
  return notPriced ? t('atLeast', { cost: format.money(costUsd) }) : format.money(costUsd);
}

/** The days asked for or, where the filter leaves them open, those with work. */
export function spanText({ view, filter, entries }: ScopeProps): string {
  const span = spanOf(entries);
  const [from, to] = [filter.from ?? span?.from, filter.to ?? span?.to].map(
    (day) => day && view.date(day, 'full'),
  );
  return from && to && from !== to ? view.t('span', { from, to }) : (from ?? to ?? '');
}
