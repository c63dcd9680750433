export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

export const LOCALES: Record<Language, string> = { en: 'en', zh: 'zh-CN' };

/** One area's words: for each key, the English text and the Simplified Chinese one. */
export type Messages<Key extends string = string> = Record<Key, readonly [en: string, zh: string]>;

export type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string;

/** `{name}` takes a value. A text written `one|many` is chosen by the value `count`. */
export function translator<Key extends string>(messages: Messages<Key>, language: Language): Translate<Key> {
  const column = language === 'zh' ? 1 : 0;
  return (key, values) => {
    const text = messages[key][column];
    if (!values) return text;
    const [one = text, many = one] = text.split('|');
    return (values.count === 1 ? one : many).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
  };
}
