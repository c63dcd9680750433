import type { TurnRecord } from '../../../model/journal.ts';

/** Whether a later pass covers every test run that failed. */
export const allMended = (turns: TurnRecord[]): boolean =>
  turns.every(({ tests }) => tests.every(({ result, resolvedBy }) => result !== 'failed' || resolvedBy));
