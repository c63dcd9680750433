// Log text in its three forms: a few words, a path, a message.
import { filePath } from '../../analysis/file-path.ts';
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { markdownHtml } from '../markdown/markdown.ts';
import { clip, printable, textHtml } from '../markdown/text.ts';
import { MASK_START } from '../../model/mask.ts';
import { glyph } from './Glyph.tsx';
import type { TranscriptView } from './view.ts';

/** Spread on an element to fill it with markup of our own making. */
export const markup = (html: string): { dangerouslySetInnerHTML: { __html: string } } => ({
  dangerouslySetInnerHTML: { __html: html },
});

export const words = (text: string): JSX.Element | string =>
  text.includes(MASK_START) ? <span {...markup(textHtml(text))} /> : printable(text);

/** The folder gives way when space is short; the file name stays. */
export function pathOf({ tree }: TranscriptView, path: string): JSX.Element {
  const shown = clip(filePath(path, tree.session), 500);
  const nameStart = shown.lastIndexOf('/', shown.length - 2) + 1;
  const html = `<span>${textHtml(shown.slice(0, nameStart))}</span><span>${textHtml(shown.slice(nameStart))}</span>`;
  return <code class="path" {...markup(html)} />;
}

const LINK_ICON = markup(renderToString(glyph('link')));

export const copyLink = (view: TranscriptView, anchor: string, label: string): JSX.Element => (
  <a class="link" data-copy href={view.href({ anchor })} aria-label={label} {...LINK_ICON} />
);

/** Stands for what was cut. The script loads it in place; without one, the Markdown download has it. */
export const loadLink = (view: TranscriptView, label: string): JSX.Element => (
  <a class="load" data-load="rest" href={`${view.folder}session.md`}>
    {label}
  </a>
);

const MESSAGE_LENGTH = 24_000;

export function Prose({
  view,
  text,
  block,
}: {
  view: TranscriptView;
  text: string;
  block?: number;
}): JSX.Element {
  const shown = view.whole ? text : clip(text, MESSAGE_LENGTH);
  const html = markup(markdownHtml(shown, view.highlight));
  if (shown === text) return <div class="prose" data-block={block} {...html} />;
  return (
    <div data-block={block}>
      <div class="prose" {...html} />
      {loadLink(view, view.t('showAll'))}
    </div>
  );
}
