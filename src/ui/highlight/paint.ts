// Lays token classes over markup that is already there, so that word changes, masks and marks survive.
import type { CodeLanguage } from './languages.ts';

/** Offsets into the code, rising and apart, and a class of ui/cards/code.css. */
export type TokenSpan = [start: number, end: number, className: string];

/** Undefined when the language is not loaded or the code is too long. */
export type Highlight = (code: string, language: CodeLanguage) => TokenSpan[] | undefined;

/** Marks the line break between two pieces of one block. Rendered log text never holds a NUL. */
const JOINT = '\0';
const CHARACTERS: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

/** The text of a block whose pieces are our own markup. */
export const codeOf = (pieces: string[]): string =>
  pieces.join('\n').replace(/<[^>]*>|&(\w+);/g, (_, name?: string) => (name ? CHARACTERS[name]! : ''));

export function paint(pieces: string[], spans: TokenSpan[]): string[] {
  let offset = 0;
  let next = 0;
  /** Wraps the next `length` characters, of which `slice` gives the markup. */
  function wrap(length: number, slice: (from: number, to: number) => string): string {
    let html = '';
    for (let done = 0; done < length;) {
      while (spans[next] && spans[next]![1] <= offset + done) next++;
      const [start, end, className] = spans[next] ?? [Infinity, Infinity, ''];
      const inside = start <= offset + done;
      const stop = Math.min(length, (inside ? end : start) - offset);
      html += inside ? `<span class="${className}">${slice(done, stop)}</span>` : slice(done, stop);
      done = stop;
    }
    offset += length;
    return html;
  }
  return pieces
    .join(JOINT)
    .replace(/<[^>]*>|&\w+;|\0|[^<&\0]+/g, (run) => {
      if (run === JOINT) offset++;
      if (run === JOINT || run[0] === '<') return run;
      return run[0] === '&' ? wrap(1, () => run) : wrap(run.length, (from, to) => run.slice(from, to));
    })
    .split(JOINT);
}

/** Highlights ahead where that is asked for; elsewhere the browser does it later. */
export function highlighted(
  pieces: string[],
  language: CodeLanguage | undefined,
  highlight: Highlight | undefined,
): string[] {
  const spans = language && highlight?.(codeOf(pieces), language);
  return spans ? paint(pieces, spans) : pieces;
}
