// What every script needs to know about the page it runs on.
import { type Language, LANGUAGES, LOCALES } from '../../../model/words/index.ts';

const { lang, dataset } = document.documentElement;

export const language: Language = LANGUAGES.find((each) => LOCALES[each] === lang) ?? 'en';

const root = new URL(dataset.root ?? './', location.href);

/** The address of a path from the site root. */
export const siteUrl = (path: string): string => new URL(path, root).href;
