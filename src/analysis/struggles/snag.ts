// A snag is one stretch of trouble in one session. Snags that recur make a struggle.
import type { FamilyAnchor } from '../digest/touches.ts';

/** `loop` is one failing call made again and again; `churn`, a file edited back and forth. */
export type SnagKind = 'error' | 'loop' | 'churn' | 'denial' | 'correction';

/** Something done between a failure and the next success. `instead` is that success, run in another way. */
export type Remedy = [action: 'run' | 'instead' | 'read' | 'edit', subject: string];

export interface Snag {
  kind: SnagKind;
  /** Equal for snags of one cause. */
  key: string;
  /** The error, the file, the refused call or the user's words. */
  message: string;
  /** The command or tool that failed. */
  subject?: string;
  /** Each call or prompt. */
  places: FamilyAnchor[];
  /** From the first failure to the next success or, without one, of the calls alone. */
  ms?: number;
  costUsd?: number;
  passedAt?: FamilyAnchor;
  remedies?: Remedy[];
  /** It passed once code was changed, as in any red-then-green run. */
  edited?: true;
}

export type DatedSnag = [time: number | undefined, snag: Snag];
