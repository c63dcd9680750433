// What every script needs to know about the page it runs on.
import { type Language, LANGUAGES, LOCALES } from '../../../model/words/index.ts';

const page = document.documentElement;

/** For components that also run inside an agent's own page, whose language can change. */
export const pageLanguage = (): Language => LANGUAGES.find((each) => LOCALES[each] === page.lang) ?? 'en';

export const language: Language = pageLanguage();

const loadedFrom = location.href;

/** The address of a path from the site root. */
export const siteUrl = (path: string): string =>
  new URL(path, new URL(page.dataset.root ?? './', loadedFrom)).href;
