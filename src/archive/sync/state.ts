// What sync remembers of one clone between runs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeAtomically } from '../../system/files.ts';
import type { Clone } from './clone.ts';

export interface SyncState {
  /** The remote's commit when it was last pulled. */
  pulled?: string;
  /** The commit that the clone is being moved to, so that a killed move is finished first. */
  movingTo?: string;
  lastSyncAt?: number;
  /** Until a sync succeeds. */
  lastError?: { at: number; message: string; failures: number };
  /** Every project that was chosen at some time, to tell those that were unticked since. */
  everChosen?: string[];
  /** The sessions that lay uncommitted in the clone when it was joined, and are of no chosen project. */
  foundAtJoin?: string[];
  /** The sessions that `#private` took out. */
  withdrawn?: string[];
}

const stateFile = ({ ownFolder }: Clone): string => join(ownFolder, 'state.json');

export const readState = (clone: Clone): SyncState =>
  existsSync(stateFile(clone)) ? (JSON.parse(readText(stateFile(clone))) as SyncState) : {};

/** Only while holding the sync lock. */
export function updateState(clone: Clone, change: SyncState): void {
  const before = readState(clone);
  const text = JSON.stringify({ ...before, ...change });
  if (text !== JSON.stringify(before)) writeAtomically(stateFile(clone), text, { durable: true });
}
