import { type Language, LOCALES, type Messages } from './index.ts';

export type { Language };

export type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string;

const pluralRules: Partial<Record<Language, Intl.PluralRules>> = {};

const pluralForm = (language: Language, count: number): Intl.LDMLPluralRule =>
  (pluralRules[language] ??= new Intl.PluralRules(LOCALES[language])).select(count);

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
