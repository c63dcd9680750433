import type { OpenItem } from '../../model/journal.ts';

/** A point names one file or refused call, and may stand for many. This follows its text. */
export const andMore = ({ kind, count = 0 }: Pick<OpenItem, 'kind' | 'count'>): string =>
  kind !== 'failing-test' && count > 1 ? ` and ${count - 1} more` : '';
