import type { ComponentChildren, JSX } from 'preact';
import { SESSION } from '../../model/words/index.ts';
import { type Translate, translator } from '../../model/words/translate.ts';
import type { Journal } from '../../model/journal.ts';
import type { TranscriptView } from '../transcript/view.ts';

export type PageWords = Translate<keyof typeof SESSION.en>;

export const pageWords = ({ language }: TranscriptView): PageWords => translator(SESSION, language);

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
