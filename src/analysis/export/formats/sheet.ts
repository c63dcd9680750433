// A document being written block by block, in Markdown or plain text, that knows which line it is on.
import { oneLine } from '../../../model/conversation.ts';
import { countBreaks, visible } from './characters.ts';
import { codeSpan, contained, fenced } from './contain.ts';

/** How each kind of text is spelt. Log text reaches a document through these alone. */
export interface Dialect {
  /** Log text within a line of ours. */
  words(line: string): string;
  /** A path or command within a line of ours. */
  code(line: string): string;
  strong(words: string): string;
  heading(level: number, words: string): string;
  message(text: string): string;
  verbatim(text: string, language?: string): string;
}

const MARKUP = /[\\`*<|]|&(?=#?\w+;)|(?<=\])\(|(?<![^\W_])_|_(?![^\W_])|~(?!\/)|#$/g;

export const MARKDOWN: Dialect = {
  words: (line) => line.replace(MARKUP, '\\$&'),
  code: codeSpan,
  strong: (words) => `**${words}**`,
  heading: (level, words) => `${'#'.repeat(Math.min(level, 6))} ${words}`,
  message: contained,
  verbatim: fenced,
};

const indented = (text: string): string => text.replace(/(^|\n)(?=[^\n])/g, '$1    ');

/** Log text is indented, so that only our own lines start at the margin. */
export const TEXT: Dialect = {
  words: (line) => line,
  code: (line) => line,
  strong: (words) => words,
  heading: (level, words) =>
    level > 2 ? `[${words}]` : `${words}\n${(level === 1 ? '=' : '-').repeat(Math.min(words.length, 80))}`,
  message: indented,
  verbatim: indented,
};

const LONGEST_LINE = 300;

/** Most are names and paths, which need no work. */
const lineOf = (text: string, length: number): string =>
  text.length <= length && /^[!-~]+$/.test(text) ? text : oneLine(text, length);

export class Sheet {
  readonly dialect: Dialect;
  readonly #blocks: string[] = [];
  #lines = 0;

  constructor(dialect: Dialect) {
    this.dialect = dialect;
  }

  /** Lines so far, with the blank one after each block. */
  get lines(): number {
    return this.#lines;
  }

  words(text: string, length: number = LONGEST_LINE): string {
    return this.dialect.words(lineOf(text, length));
  }

  code(text: string): string {
    return this.dialect.code(lineOf(text, LONGEST_LINE));
  }

  /** Text of ours, with any log text in it passed through `words` or `code`. */
  add(block: string): void {
    this.#blocks.push(block);
    this.#lines += countBreaks(block) + 2;
  }

  heading(level: number, words: string): void {
    this.add(this.dialect.heading(level, words));
  }

  /** A line that says what follows. */
  label(name: string, ...details: (string | false | undefined)[]): void {
    this.add([this.dialect.strong(name), ...details.filter(Boolean)].join(' · '));
  }

  list(items: string[]): void {
    if (items.length > 0) this.add(`- ${items.join('\n- ')}`);
  }

  /** Must follow a heading or a label: after a list or another message, its indented lines would join that. */
  message(text: string): void {
    const trimmed = visible(text).trimEnd();
    if (trimmed) this.add(this.dialect.message(trimmed));
  }

  verbatim(text: string, language?: string): void {
    if (text) this.add(this.dialect.verbatim(visible(text), language));
  }

  pieces(): string[] {
    return this.#blocks.flatMap((block, index) => [block, index + 1 < this.#blocks.length ? '\n\n' : '\n']);
  }

  toString(): string {
    return this.pieces().join('');
  }
}
