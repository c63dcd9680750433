import type { ComponentChildren, JSX } from 'preact';
import { SESSION } from '../../model/words/index.ts';
import { type Translate, translator } from '../../model/words/translate.ts';
import type { Journal } from '../../model/journal.ts';
import type { JournalProps } from '../journal/context.ts';
import type { TranscriptView } from '../transcript/view.ts';
import { fileAnchor } from './depths.ts';

export type PageWords = Translate<keyof typeof SESSION.en>;

export const pageWords = ({ language }: TranscriptView): PageWords => translator(SESSION, language);

/** On the site, a link to a changed `file` leads to it in the Changes depth. */
export function hrefsOf({ root, href }: TranscriptView, { files }: Journal): JournalProps['href'] {
  const indexes = new Map<string | undefined, number>(
    root === undefined ? [] : files.map(({ path }, index) => [path, index]),
  );
  return (evidence, file) => (indexes.has(file) ? `#${fileAnchor(indexes.get(file)!)}` : href(evidence));
}

/** What each region of the page is given. */
export interface Region {
  view: TranscriptView;
  journal: Journal;
  t: PageWords;
}

/** Places a long list of `count` rows, of which `rows` renders any range. */
export type PlaceList = (
  list: 'outline' | 'journal',
  count: number,
  rows: (from: number, to: number) => JSX.Element,
) => ComponentChildren;
