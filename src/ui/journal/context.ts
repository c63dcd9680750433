import { JOURNAL } from '../../model/words/index.ts';
import { type Language, type Translate, translator } from '../../model/words/translate.ts';
import type { Evidence, Journal } from '../../model/journal.ts';

export interface JournalProps {
  journal: Journal;
  language: Language;
  /** The address of a turn, step or call, in this session or in a subagent. `file` is the one that it changed. */
  href: (evidence: Evidence, file?: string) => string;
}

export type Words = Translate<keyof typeof JOURNAL.en>;

export const wordsFor = (language: Language): Words => translator(JOURNAL, language);

/** What every part of the view needs. */
export interface JournalContext {
  t: Words;
  href: JournalProps['href'];
}
