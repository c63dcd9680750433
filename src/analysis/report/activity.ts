// Work over time, in as many columns as a chart can show.
import { DAY_MS } from '../../model/time.ts';
import { dayOf } from '../digest/rows.ts';
import { countSessions, type Totals, totalsOf } from './figures.ts';
import type { LedgerEntry } from './ledger.ts';
import type { Period } from './period.ts';

export type PeriodUnit = 'day' | 'week' | 'month' | 'year';

export type PeriodTotals = Period & Totals;

/** The finest unit that shows a span of so many days in about sixty columns. */
const UNITS: [PeriodUnit, days: number][] = [
  ['day', 62],
  ['week', 62 * 7],
  ['month', 62 * 30],
];
/** A single day would be one column as wide as the page. */
const FEWEST_DAYS = 7;

/** The start of the period that is `ahead` periods after the one that holds `time`. Weeks start on Monday. */
function periodStart(time: number, unit: PeriodUnit, ahead: number = 0): number {
  const date = new Date(time);
  if (unit === 'year') return Date.UTC(date.getUTCFullYear() + ahead, 0);
  if (unit === 'month') return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + ahead);
  return time + DAY_MS * (unit === 'day' ? ahead : 7 * ahead - ((date.getUTCDay() + 6) % 7));
}

/** The first and the last day with work. */
export function spanOf(entries: LedgerEntry[]): Period | undefined {
  const days = [...new Set(entries.map(({ day }) => day))].filter(Boolean).sort();
  const [from, to] = [days[0], days.at(-1)];
  return from && to ? { from, to } : undefined;
}

/** Empty periods included. A session counts in each period in which it did something. */
export function activityOf(entries: LedgerEntry[]): {
  unit: PeriodUnit;
  periods: PeriodTotals[];
  undated: number;
} {
  const { from = '', to = '' } = spanOf(entries) ?? {};
  const last = Date.parse(to);
  const first = Math.max(0, Math.min(Date.parse(from), last - (FEWEST_DAYS - 1) * DAY_MS));
  const unit = UNITS.find(([, days]) => last - first < days * DAY_MS)?.[0] ?? 'year';
  const starts = new Map<string, number>();
  const byStart = Map.groupBy(entries, ({ day }) => {
    if (!starts.has(day)) starts.set(day, periodStart(Date.parse(day), unit));
    return starts.get(day);
  });
  const periods: PeriodTotals[] = [];
  for (let start = periodStart(first, unit); start <= last; start = periodStart(start, unit, 1)) {
    const own = byStart.get(start) ?? [];
    periods.push({
      from: dayOf(Math.max(0, start)),
      to: dayOf(periodStart(start, unit, 1) - DAY_MS),
      ...totalsOf(own),
    });
  }
  return { unit, periods, undated: countSessions(byStart.get(NaN) ?? []) };
}
