import type { TestFact } from '../../../model/journal.ts';

/** Whether a later pass covers every one of these runs that failed. */
export const allMended = (runs: TestFact[]): boolean =>
  runs.every(({ result, resolvedBy }) => result !== 'failed' || resolvedBy);
