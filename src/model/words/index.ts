// The interface's words, regrouped by area. Export only JSON data from here: for browsers, scripts/compile.ts
// replaces this module with its values, so that a script carries just the areas that it imports.
import { en } from './languages/en.ts';
import { zh } from './languages/zh.ts';
import type { Phrase, Translation } from './translation.ts';

const TRANSLATIONS = { en, zh } satisfies Record<string, Translation>;

export type Language = keyof typeof TRANSLATIONS;

/** One area's words in every language. */
export type Messages<Key extends string> = Record<Language, Record<Key, Phrase>>;

export const LANGUAGES = Object.keys(TRANSLATIONS) as Language[];

function inEachLanguage<Value>(pick: (words: Translation) => Value): Record<Language, Value> {
  const entries = LANGUAGES.map((language) => [language, pick(TRANSLATIONS[language])]);
  return Object.fromEntries(entries) as Record<Language, Value>;
}

export const LOCALES = inEachLanguage(({ locale }) => locale);
export const LANGUAGE_NAMES = inEachLanguage(({ name }) => name);
export const UNITS = inEachLanguage(({ units }) => units);

export const FRAME = inEachLanguage(({ frame }) => frame);
export const HELP = inEachLanguage(({ help }) => help);
export const UNLOCK = inEachLanguage(({ unlock }) => unlock);
export const ARCHIVE = inEachLanguage(({ archive }) => archive);
export const HOME = inEachLanguage(({ archive, home }) => ({ ...archive, ...home }));
export const INSIGHTS = inEachLanguage(({ archive, home, insights }) => ({
  ...archive,
  ...home,
  ...insights,
}));
export const STRUGGLES = inEachLanguage(({ struggles }) => struggles);
export const FILES = inEachLanguage(({ archive, files }) => ({ ...archive, ...files }));
export const NOTES = inEachLanguage(({ archive, notes }) => ({ ...archive, ...notes }));
export const SEARCH = inEachLanguage(({ search }) => search);
export const SESSION = inEachLanguage(({ session }) => session);
export const READING = inEachLanguage(({ reading }) => reading);
export const TRANSCRIPT = inEachLanguage(({ transcript }) => transcript);
export const JOURNAL = inEachLanguage(({ journal }) => journal);
export const CHANGES = inEachLanguage(({ changes }) => changes);
export const REPLAY = inEachLanguage(({ replay }) => replay);
export const PLUGIN = inEachLanguage(({ plugin }) => plugin);
export const SHARE = inEachLanguage(({ share }) => share);
