// The days that a report or a filter covers, in UTC.
import { UserError } from '../../model/errors.ts';
import { DAY_MS } from '../../model/time.ts';
import { dayOf } from '../digest/rows.ts';
import { parseDay } from '../search/query.ts';

/** Both ends count. */
export interface Period {
  from: string;
  to: string;
}

const dayNumber = (day: string): number => Date.parse(day) / DAY_MS;
const periodFrom = (first: number, last: number): Period => ({
  from: dayOf(Math.max(0, first) * DAY_MS),
  to: dayOf(Math.max(0, last) * DAY_MS),
});

/** Today is not over, so it is not one of "the last 7 days" but comes on top of them. */
const dayAfterWholeDays = (last: number, now: number): number => Math.min(last + 1, Math.floor(now / DAY_MS));

function dayTyped(typed: string, name: string, now: number): number {
  const day = parseDay(typed.trim(), now);
  if (day !== undefined) return day;
  throw new UserError(
    `${name} cannot be ${JSON.stringify(typed)}. Give a day such as 2026-03-14, a month such as 2026-03, 7d, 2w, today or yesterday.`,
  );
}

/** A month or a year lasts until its last day. */
function lastDayOf(typed: string, now: number): number {
  const first = dayTyped(typed, 'until', now);
  const [, year, month = 12] = /^(\d{4})(?:[-/](\d\d?))?$/.exec(typed.trim()) ?? [];
  return year ? Date.UTC(Number(year), Number(month), 0) / DAY_MS : first;
}

/** A length such as `7d` counts back from `until`. */
export function periodOf(since: string, until: string, now: number): Period {
  const last = lastDayOf(until, now);
  const first = dayTyped(
    since,
    'since',
    /^\d+[dw]$/i.test(since) ? dayAfterWholeDays(last, now) * DAY_MS : now,
  );
  const period = periodFrom(first, last);
  if (first <= last) return period;
  throw new UserError(
    `The period would start on ${period.from}, after its end on ${period.to}. Swap since and until.`,
  );
}

/** As many whole days, just before. */
export function periodBefore({ from, to }: Period, now: number): Period {
  const first = dayNumber(from);
  return periodFrom(first - Math.max(1, dayAfterWholeDays(dayNumber(to), now) - first), first - 1);
}
