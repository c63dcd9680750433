import { matchAt, secretSpan, type Span, WORD_START } from '../span.ts';
import { TOKEN_SHAPES } from './token-shapes.ts';

export const TOKEN_KINDS = TOKEN_SHAPES.map(([kind]) => kind);

/** No token is under 20 characters, which spares trying every shape near a chunk's end. */
const TOKEN = new RegExp(
  `${WORD_START}(?=[^]{20})(?:${TOKEN_SHAPES.map(([, prefix, body]) => `(?:${prefix})(${body})`).join('|')})`,
  'g',
);

/** Not a placeholder such as `xxxx` or `your-key-here`. What is true of a part is true of the whole. */
const isFilledIn = (body: string): boolean => /[\dA-Z]/.test(body) && new Set(body.slice(0, 200)).size > 5;

/** Enough of what stands before a chunk to see an escape there. */
const LOOK_BACK = 24;

export function tokenRule(text: string, start: number, end: number, spans: Span[]): void {
  const offset = Math.max(0, start - LOOK_BACK);
  const chunk = text.slice(offset, end);
  for (let match = matchAt(TOKEN, chunk, start - offset); match; match = TOKEN.exec(chunk)) {
    const group = match.findIndex((body, index) => index > 0 && body !== undefined);
    if (isFilledIn(match[group]!))
      spans.push(secretSpan(TOKEN_KINDS[group - 1]!, offset + match.index, match[0]));
  }
}
