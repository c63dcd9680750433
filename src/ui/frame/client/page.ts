// What every script needs to know about the page it runs on.
import type { Language } from '../../../model/words/translate.ts';

const { lang, dataset } = document.documentElement;

export const language: Language = lang.startsWith('zh') ? 'zh' : 'en';

const root = new URL(dataset.root ?? './', location.href);

/** The address of a path from the site root. */
export const siteUrl = (path: string): string => new URL(path, root).href;
