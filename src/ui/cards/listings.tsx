// Output, source and search hits. Lines are joined as text: a node for each would be too slow.
import { filePath } from '../../analysis/file-path.ts';
import type { JSX } from 'preact';
import { type CodeLanguage, languageOfFile } from '../highlight/languages.ts';
import { styleAfter, terminalHtml, terminalLines } from '../markdown/terminal.ts';
import { textHtml } from '../markdown/text.ts';
import type { CardOf } from '../../model/card.ts';
import type { TranscriptView } from '../transcript/view.ts';
import { Excerpt, type Shape } from './Excerpt.tsx';

const OUTPUT: Shape = { head: 8, tail: 12, folded: 4000 };
const SOURCE: Shape = { head: 20, tail: 0, folded: 4000 };
/** File reads get the shortest excerpt: they are most of a log's bytes, and seldom what a reader wants. */
const FILE: Shape = { head: 10, tail: 0, folded: 1000 };

export function Output({ view, text }: { view: TranscriptView; text: string }): JSX.Element {
  const lines = terminalLines(text);
  const isStyled = text.includes('\x1b');
  const toHtml = (some: string[], from: number): string =>
    terminalHtml((isStyled ? styleAfter(lines, from) : '') + some.join('\n'));
  return <Excerpt view={view} kind="output" lines={lines} shape={OUTPUT} toHtml={toHtml} />;
}

export const linesOf = (text: string): string[] => text.replace(/\n$/, '').split('\n');

const plainHtml = (lines: string[]): string => textHtml(lines.join('\n'));

interface SourceProps {
  view: TranscriptView;
  text: string;
  language?: CodeLanguage;
  kind?: string;
}

export function Source({ view, text, language, kind = 'source' }: SourceProps): JSX.Element {
  return (
    <Excerpt
      view={view}
      kind={kind}
      lines={linesOf(text)}
      shape={SOURCE}
      language={language}
      toHtml={plainHtml}
    />
  );
}

export function FileText({
  view,
  card,
  text,
}: {
  view: TranscriptView;
  card: CardOf<'read'>;
  text: string;
}): JSX.Element {
  const toHtml = (lines: string[], from: number): string =>
    `<ol start="${(card.startLine ?? 1) + from}"><li>${plainHtml(lines).replaceAll('\n', '\n<li>')}</ol>`;
  return (
    <Excerpt
      view={view}
      kind="file"
      lines={linesOf(text)}
      shape={FILE}
      language={languageOfFile(card.path)}
      toHtml={toHtml}
    />
  );
}

export function Hits({
  view,
  hits,
}: {
  view: TranscriptView;
  hits: NonNullable<CardOf<'search'>['hits']>;
}): JSX.Element {
  const places = hits.map(
    ({ path, line }) => filePath(path, view.tree.session) + (line === undefined ? '' : `:${line}`),
  );
  const lines = hits.map(({ text }, index) =>
    text === undefined ? places[index]! : `${places[index]}  ${text}`,
  );
  const toHtml = (some: string[], from: number): string =>
    some
      .map((line, index) => {
        const { length } = places[from + index]!;
        return line.length > length
          ? `<span class="muted">${textHtml(line.slice(0, length))}</span>${textHtml(line.slice(length))}`
          : textHtml(line);
      })
      .join('\n');
  return <Excerpt view={view} kind="hits" lines={lines} shape={SOURCE} toHtml={toHtml} />;
}
