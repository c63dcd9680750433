import { type Language, LOCALES, type Messages } from './index.ts';

export type { Language };

export type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string;

const pluralRules: Partial<Record<Language, Intl.PluralRules>> = {};
/** Of whole numbers below this, because Intl is slow and a page counts many things. */
const KNOWN_COUNTS = 1000;
const pluralForms: Partial<Record<Language, Intl.LDMLPluralRule[]>> = {};

function pluralForm(language: Language, count: number): Intl.LDMLPluralRule {
  const known = (pluralForms[language] ??= []);
  const form =
    known[count] ?? (pluralRules[language] ??= new Intl.PluralRules(LOCALES[language])).select(count);
  if (Number.isInteger(count) && count < KNOWN_COUNTS) known[count] = form;
  return form;
}

/** For each phrase, its words and the names of its values in turn. */
const templates = new Map<string, string[]>();

function filled(text: string, values: Record<string, string | number>): string {
  let parts = templates.get(text);
  if (!parts) templates.set(text, (parts = text.split(/\{(\w+)\}/)));
  return parts.reduce((result, part, index) => result + (index % 2 ? values[part] : part));
}

export function translator<Key extends string>(messages: Messages<Key>, language: Language): Translate<Key> {
  return (key, values) => {
    const phrase = messages[language][key];
    const text =
      typeof phrase === 'string'
        ? phrase
        : (phrase[pluralForm(language, Number(values?.count))] ?? phrase.other);
    return values ? filled(text, values) : text;
  };
}
