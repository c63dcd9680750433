import { type Language, SEARCH } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { LONGEST_QUERY, type Mistake, MOST_CLAUSES } from './query.ts';
import type { Fallback } from './readings.ts';

export function describeMistake(mistake: Mistake, language: Language): string {
  const filter = mistake.kind === 'length' ? '' : mistake.clause.source;
  return translator(SEARCH, language)(`mistake.${mistake.kind}`, {
    filter,
    words: MOST_CLAUSES,
    characters: LONGEST_QUERY,
  });
}

export const describeFallback = (fallback: Fallback, language: Language): string =>
  translator(SEARCH, language)(`fallback.${fallback}`);
