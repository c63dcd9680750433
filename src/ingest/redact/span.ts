/** A stretch of text to hide. */
export interface Span {
  start: number;
  end: number;
  kind: string;
  /** What the allow-list is asked about. The lines of one key share it. */
  value: string;
  /** Stands in for the text, in place of a mask. */
  replacement?: string;
  /** Whether other mentions of the text, anywhere in the family, are secrets too. */
  spreads?: boolean;
  /** Another rule that finds the same text knows its kind better. */
  guessed?: boolean;
  /** A later line of a secret that is already counted. */
  continued?: boolean;
}

export type Finder = (text: string, spans: Span[]) => void;

/** A rule that is only tried where one of its cues stands. */
export interface CuedRule {
  /** At least four characters each, in lower case. They match in any case. */
  cues: string[];
  kinds: string[];
  /** Returns an index before which the rule need not be tried again, which keeps matching linear. */
  find(text: string, at: number, spans: Span[]): number | undefined;
}

export const secretSpan = (kind: string, start: number, value: string): Span => ({
  start,
  end: start + value.length,
  kind,
  value,
  spreads: true,
});

/** Runs a sticky or global expression from `at`. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Ends in a letter or digit, yet parts two words: `\n`, `\u003e`, `%20` or a colour code. */
export const ESCAPE = String.raw`\\[nrtbf]|\\u[0-9a-fA-F]{4}|%[0-9A-F]{2}|\[[\d;?]{0,20}[mKGHJ]`;

/** Lookbehind for the start of a word. */
export const WORD_START = `(?:(?<![A-Za-z0-9])|(?<=${ESCAPE}))`;
