// Numbers, durations and dates, the same at build time and in the browser.
import { type Language, LOCALES, UNITS } from './index.ts';

export interface Formats {
  number(value: number): string;
  /** Such as 12K. */
  compact(value: number): string;
  /** US dollars, such as $1.20. Less than half a cent is not shown as nothing. */
  money(usd: number): string;
  /** Such as 8 s or 1 h 5 min. */
  duration(milliseconds: number): string;
  /** In UTC, so that a site does not depend on where it was built. */
  day(time: number): string;
  dayAndTime(time: number): string;
}

function formatDuration(milliseconds: number, { ms, s, min, h, d }: (typeof UNITS)[Language]): string {
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ${ms}`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${seconds} ${s}`;
  const pair = (count: number, per: number, large: string, small: string): string =>
    `${Math.floor(count / per)} ${large}${count % per ? ` ${count % per} ${small}` : ''}`;
  if (seconds < 600) return pair(seconds, 60, min, s);
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} ${min}`;
  return minutes < 1440 ? pair(minutes, 60, h, min) : pair(Math.round(minutes / 60), 24, d, h);
}

function createFormats(language: Language): Formats {
  const locale = LOCALES[language];
  const dates = (options: Intl.DateTimeFormatOptions): ((time: number) => string) => {
    const { format } = new Intl.DateTimeFormat(locale, {
      timeZone: 'UTC',
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      ...options,
    });
    return (time) => (Number.isNaN(new Date(time).getTime()) ? '' : format(time));
  };
  const dollars = new Intl.NumberFormat(locale, { style: 'currency', currency: 'USD' }).format;
  return {
    money: (usd) => (usd > 0 && usd < 0.005 ? `<${dollars(0.01)}` : dollars(usd)),
    number: new Intl.NumberFormat(locale).format,
    compact: new Intl.NumberFormat(locale, { notation: 'compact' }).format,
    duration: (milliseconds) => formatDuration(milliseconds, UNITS[language]),
    day: dates({}),
    dayAndTime: dates({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23', timeZoneName: 'short' }),
  };
}

const created: Partial<Record<Language, Formats>> = {};

export const formats = (language: Language): Formats => (created[language] ??= createFormats(language));
