// The figures behind the charts. An absent figure was not recorded, which is not the same as zero.
import { totalTime } from '../journal/time.ts';
import type { Usage } from '../../model/primitives.ts';
import { addUsage, totalTokens } from '../../model/stats.ts';
import type { ListedDigest } from './digest.ts';
import type { FileEntry } from './file-index.ts';
import { dayOf, type Row } from './rows.ts';

export interface Totals {
  sessions: number;
  activeMs?: number;
  added: number;
  removed: number;
  open: number;
}

export const sumOf = <Item>(items: Item[], count: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

export const totalsOf = (rows: Row[]): Totals => ({
  sessions: rows.length,
  activeMs: totalTime(rows),
  added: sumOf(rows, ({ added }) => added),
  removed: sumOf(rows, ({ removed }) => removed),
  open: sumOf(rows, ({ open }) => open),
});

export type PeriodUnit = 'day' | 'week' | 'month' | 'year';

export interface Period extends Totals {
  /** Its first and last day. */
  from: string;
  to: string;
}

const DAY_MS = 86_400_000;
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

/** Sessions by when they started, empty periods included. `rows` are newest first. */
export function activityOf(rows: Row[]): { unit: PeriodUnit; periods: Period[]; undated: number } {
  const dated = rows.filter(({ day }) => day);
  const last = Date.parse(dated[0]?.day ?? '');
  const first = Math.max(0, Math.min(Date.parse(dated.at(-1)?.day ?? ''), last - (FEWEST_DAYS - 1) * DAY_MS));
  const unit = UNITS.find(([, days]) => last - first < days * DAY_MS)?.[0] ?? 'year';
  const byStart = Map.groupBy(dated, ({ day }) => periodStart(Date.parse(day), unit));
  const periods: Period[] = [];
  for (let start = periodStart(first, unit); start <= last; start = periodStart(start, unit, 1)) {
    const to = dayOf(periodStart(start, unit, 1) - DAY_MS);
    periods.push({ from: dayOf(Math.max(0, start)), to, ...totalsOf(byStart.get(start) ?? []) });
  }
  return { unit, periods, undated: rows.length - dated.length };
}

export const mostChanged = (files: FileEntry[]): FileEntry[] =>
  files.filter(({ changes }) => changes > 0).sort((a, b) => b.sessions - a.sessions || b.changes - a.changes);

export interface FailingCommand {
  name: string;
  runs: number;
  failures: number;
  /** How many sessions it failed in. */
  sessions: number;
}

export function failingCommands(digests: ListedDigest[]): FailingCommand[] {
  const byName = Map.groupBy(
    digests.flatMap(({ work }) => work.commands),
    ([name]) => name,
  );
  return [...byName]
    .map(([name, counts]) => ({
      name,
      runs: sumOf(counts, (count) => count[1]),
      failures: sumOf(counts, (count) => count[2]),
      sessions: sumOf(counts, (count) => Math.sign(count[2])),
    }))
    .filter(({ failures }) => failures > 0)
    .sort((a, b) => b.failures - a.failures || a.runs - b.runs);
}

export interface ModelUse {
  model: string;
  usage: Usage;
  sessions: number;
}

export function tokensByModel(digests: ListedDigest[]): ModelUse[] {
  const byModel = Map.groupBy(
    digests.flatMap(({ work }) => work.tokens),
    ([model]) => model,
  );
  return [...byModel]
    .map(([model, uses]) => ({
      model,
      usage: uses.map(([, usage]) => usage).reduce(addUsage),
      sessions: uses.length,
    }))
    .filter(({ usage }) => totalTokens(usage) > 0)
    .sort((a, b) => totalTokens(b.usage) - totalTokens(a.usage));
}
