// Secrets in prompts and among credentials that do not read as one generated word.
import { secretSpan, type Span } from '../span.ts';
import { isPlaceholder, isWordy, looksRandom } from './values.ts';

/** Too short to look generated, so they need their name. */
const CODES =
  /(?<![a-z])(?:pin|cvv|cvc|(?:backup|recovery|2fa)[ _]codes?)(?: (?:for|of|on)(?: [a-z]{1,20}){1,3}?)?(?: is| are| ?[:=]){1,2}((?:[\s,"'[]{0,6}(?=[a-z-]{0,20}\d|[a-z]{4,6}-)[a-z\d-]{3,24}(?![\w=.-]\w|\w)){1,20})/dgi;

export function findCodes(text: string, spans: Span[]): void {
  for (const match of text.matchAll(CODES))
    for (const { 0: code, index } of match[1]!.matchAll(/[\w-]+/g))
      spans.push(secretSpan('password', match.indices![1]![0] + index, code));
}

/** A whole value with signs that would elsewhere end a word, as password managers make them. */
const WITH_BRACKETS =
  /(?<=^[+-]?[ \t]{0,20}(?:export )?[\w.-]{1,80} ?[=:] ?["']?)(?=\S{0,63}[;<>()[\]{}|])[^\s"']{10,64}(?=["']?,?\r?$)/gm;

export function findWithBrackets(text: string, spans: Span[]): void {
  for (const { 0: value, index } of text.matchAll(WITH_BRACKETS))
    if (
      /^(?!.*\/)(?=.*[a-z])(?=.*[A-Z])(?=.*\d)/.test(value) &&
      looksRandom(value) &&
      !isWordy(value) &&
      !isPlaceholder(value)
    )
      spans.push({ ...secretSpan('password', index, value), guessed: true });
}
