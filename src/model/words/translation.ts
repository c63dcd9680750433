import type { en } from './languages/en.ts';

/** `{name}` takes a value. Where there are several forms, the value `count` chooses by the language's plural rules. */
export type Phrase = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);

type English = typeof en;

/** A part of the interface, such as `search`. */
export type Area = Exclude<keyof English, 'locale' | 'name' | 'units'>;

/** What a file in languages/ holds: every key that English has. */
export type Translation = Omit<English, Area> & { [Name in Area]: Record<keyof English[Name], Phrase> };
