// Puts masks in the place of spans, keeping every line break, diff sign and earlier mask.
import { mask, MASK_PATTERN, MASK_START } from '../../model/mask.ts';
import { OMITTED_OUTPUT } from './omit.ts';
import type { Span } from './span.ts';

/** A span that was replaced, and where its mask stands in the new text. */
export interface Masked {
  span: Span;
  at: number;
}

/** Overlapping spans become one. The widest names it, or else the one found first. */
function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (!last || span.start >= last.end) result.push(span);
    else if (span.end > last.end)
      result[result.length - 1] = { ...(last.replacement ? span : last), start: last.start, end: span.end };
  }
  return result;
}

/** Only masks of `kinds` are trusted: a log could hold a secret inside something that looks like a mask. */
function earlierMasks(text: string, kinds: Set<string>): [start: number, end: number][] {
  if (text === OMITTED_OUTPUT) return [[0, text.length]];
  if (!text.includes(MASK_START)) return [];
  return [...text.matchAll(MASK_PATTERN)]
    .filter((match) => kinds.has(match[1]!))
    .map((match) => [match.index, match.index + match[0].length]);
}

export function applyMasks(
  text: string,
  spans: Span[],
  isDiff: boolean,
  kinds: Set<string>,
): { text: string; masked: Masked[] } {
  const kept = earlierMasks(text, kinds);
  const masked: Masked[] = [];
  let result = '';
  let copied = 0;
  let nextKept = 0;

  const hide = (span: Span, from: number, to: number): void => {
    for (const line of text.slice(from, to).matchAll(/[^\r\n]+/g)) {
      let start = from + line.index;
      const end = start + line[0].length;
      if (isDiff && (start === 0 || text[start - 1] === '\n')) start++;
      if (text.slice(start, end).trim() === '') continue;
      result += text.slice(copied, start);
      if (!span.continued && masked.at(-1)?.span !== span) masked.push({ span, at: result.length });
      result += span.replacement ?? mask(span.kind);
      copied = end;
    }
  };

  for (const span of merged(spans)) {
    for (let from = span.start; from < span.end;) {
      while ((kept[nextKept]?.[1] ?? Infinity) <= from) nextKept++;
      const [keptStart, keptEnd] = kept[nextKept] ?? [span.end, span.end];
      hide(span, from, Math.min(keptStart, span.end));
      from = keptEnd;
    }
  }
  result += text.slice(copied);
  // Counts must never be empty after a change, even if only a key's later lines were left to mask.
  if (masked.length === 0 && result !== text) masked.push({ span: spans[0]!, at: 0 });
  return { text: result, masked };
}
