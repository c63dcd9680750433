// A long block of lines: its start and end show, and its middle folds or, when very long, loads on request.
import type { JSX } from 'preact';
import type { CodeLanguage } from '../highlight/languages.ts';
import { highlighted } from '../highlight/paint.ts';
import { clip } from '../markdown/text.ts';
import { loadLink, markup } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';

export interface Shape {
  head: number;
  tail: number;
  /** The most characters that the page holds of the folded lines. */
  folded: number;
}

interface Props {
  view: TranscriptView;
  kind: string;
  lines: string[];
  shape: Shape;
  language?: CodeLanguage;
  /** The markup of some lines, the first of which has the index `from`. */
  toHtml(lines: string[], from: number): string;
}

/** Fewer lines are not worth a click. */
const LEAST_FOLDED = 5;
const SHOWN_LENGTH = 6000;

function isLongerThan(lines: string[], length: number): boolean {
  let total = 0;
  return lines.some((line) => (total += line.length + 1) > length);
}

export function Excerpt({ view, kind, lines, shape, language, toHtml }: Props): JSX.Element {
  const folds = lines.length >= shape.head + shape.tail + LEAST_FOLDED;
  const [start, end] = folds ? [shape.head, lines.length - shape.tail] : [lines.length, lines.length];
  const [head, middle, tail] = [lines.slice(0, start), lines.slice(start, end), lines.slice(end)];
  const isWide = !view.whole && isLongerThan([...head, ...tail], SHOWN_LENGTH);
  const isCut = isWide || (!view.whole && isLongerThan(middle, shape.folded));
  const width = Math.ceil(SHOWN_LENGTH / (head.length + tail.length));
  const piece = (some: string[], from: number): string =>
    some.length === 0 ? '' : toHtml(isWide ? some.map((line) => clip(line, width)) : some, from);
  const [headHtml, middleHtml, tailHtml] = highlighted(
    [piece(head, 0), isCut ? '' : piece(middle, start), piece(tail, end)],
    language,
    view.highlight,
  );
  const more = folds ? view.t('showMore', { count: view.format.number(middle.length) }) : view.t('showAll');
  return (
    <div class={`code ${kind}`} data-lang={view.highlight ? undefined : language}>
      <div class="src" {...markup(headHtml!)} />
      {isCut && loadLink(view, more)}
      {middleHtml && (
        <details class="middle">
          <summary>{more}</summary>
          <div class="src" {...markup(middleHtml)} />
        </details>
      )}
      {tailHtml && <div class="src" {...markup(tailHtml)} />}
    </div>
  );
}
