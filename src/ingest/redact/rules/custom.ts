// The rules that settings add: patterns, words and e-mail addresses.
import { escapeRegExp } from '../../../model/regexp.ts';
import { compilePattern, type RedactSettings } from '../settings.ts';
import { ESCAPE, type Finder, matchAt } from '../span.ts';
import { EMAIL, findAllEmails } from './personal.ts';

export const WORD = 'word';

export const namedPatterns = (settings: RedactSettings): { name: string; pattern: string }[] =>
  settings.patterns.map((entry) => (typeof entry === 'string' ? { name: 'pattern', pattern: entry } : entry));

export function patternFinder(kind: string, source: string): Finder {
  const pattern = compilePattern(source);
  return (text, spans) => {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices!.groups?.secret ?? match.indices![0]!;
      const spreads = match.groups?.secret !== undefined;
      if (end > start) spans.push({ start, end, kind, value: text.slice(start, end), spreads });
    }
  };
}

/** A shorter word is not looked for inside others: "ok" must leave "token" alone. */
const SHORT_WORD = /^[A-Za-z]{1,4}$/;
const WORD_EDGE = new RegExp(`(?<![A-Za-z])|(?![A-Za-z])|(?<=[a-z])(?=[A-Z])|(?<=${ESCAPE})`, 'y');

export function wordFinder(words: string[]): Finder {
  const sources = words
    .flatMap((word) => [word.normalize('NFC'), word.normalize('NFD')])
    .toSorted((a, b) => b.length - a.length)
    .map((word) => escapeRegExp(word).replace(/\s+/g, '(?:[\\s_-]{0,40}|%20)'));
  const pattern = new RegExp([...new Set(sources)].join('|'), 'gi');
  return (text, spans) => {
    for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
      const [value, start, end] = [match[0], match.index, pattern.lastIndex];
      if (!SHORT_WORD.test(value) || (matchAt(WORD_EDGE, text, start) && matchAt(WORD_EDGE, text, end)))
        spans.push({ start, end, kind: WORD, value });
    }
  };
}

export function customRules(settings: RedactSettings): { kind: string; find: Finder }[] {
  return [
    ...namedPatterns(settings).map(({ name, pattern }) => ({
      kind: name,
      find: patternFinder(name, pattern),
    })),
    ...(settings.words.length > 0 ? [{ kind: WORD, find: wordFinder(settings.words) }] : []),
    ...(settings.omit.includes('emails') ? [{ kind: EMAIL, find: findAllEmails }] : []),
  ];
}
