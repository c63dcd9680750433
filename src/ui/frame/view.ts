import { type Formats, formats } from '../../model/words/format.ts';
import { LOCALES, type Messages } from '../../model/words/index.ts';
import { type Language, type Translate, translator } from '../../model/words/translate.ts';

/** What the components of an archive-wide page need besides their data, at build time and in the browser. */
export interface PageView<Key extends string> {
  language: Language;
  /** The way from the page to the site root. */
  root: string;
  t: Translate<Key>;
  format: Formats;
  /** A text with `{number}` in it, in the right grammatical number. */
  count(key: Key, count: number): string;
  /** Takes a day such as 2026-03-14, or a month. */
  date(day: string, style: keyof typeof DATE_STYLES): string;
}

const DATE_STYLES = {
  full: { year: 'numeric', month: 'short', day: 'numeric' },
  day: { month: 'short', day: 'numeric' },
  weekday: { weekday: 'short' },
  month: { year: 'numeric', month: 'long' },
  shortMonth: { year: 'numeric', month: 'short' },
  year: { year: 'numeric' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

const dateFormats = new Map<string, Intl.DateTimeFormat>();

function formatDate(language: Language, day: string, style: keyof typeof DATE_STYLES): string {
  const key = `${language} ${style}`;
  const format =
    dateFormats.get(key) ??
    new Intl.DateTimeFormat(LOCALES[language], { timeZone: 'UTC', ...DATE_STYLES[style] });
  dateFormats.set(key, format);
  const time = Date.parse(day);
  return Number.isNaN(time) ? day : format.format(time);
}

export function viewOf<Key extends string>(
  messages: Messages<Key>,
  language: Language,
  root: string,
): PageView<Key> {
  const [t, format] = [translator(messages, language), formats(language)];
  return {
    language,
    root,
    t,
    format,
    count: (key, count) => t(key, { count, number: format.number(count) }),
    date: (day, style) => formatDate(language, day, style),
  };
}
