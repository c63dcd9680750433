import { actsOf } from '../journal/acts.ts';
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { daysOf, type DayWork } from './days.ts';
import { stripOf } from './strip.ts';
import { type Summary, summaryOf } from './summary.ts';
import { type FileWork, fileWorkOf } from './touches.ts';

/** What a family did. Its subagents' work is in it, and nothing inherited is. */
export interface Work extends FileWork {
  /** See `stripOf`. */
  strip: string;
  days: DayWork[];
}

/** What the archive-wide pages need of a session. Cached, so that they never load its turns. */
export interface Digest {
  summary: Summary;
  /** Heads a family: a session of its own, or a subagent whose parent is not in the archive. */
  listed: boolean;
  /** Only where `listed`, so that a subagent's work counts once. */
  work?: Work;
  /** Changes with anything else in the digest. */
  key: string;
}

export type ListedDigest = Required<Digest>;

export const listedOf = (digests: Digest[]): ListedDigest[] =>
  digests.filter((digest): digest is ListedDigest => digest.work !== undefined);

function workOf(tree: SessionTree, journal: Journal): Work {
  const acts = actsOf(tree);
  return {
    strip: stripOf(acts),
    days: daysOf(tree, journal),
    ...fileWorkOf(acts, tree.session, journal),
  };
}

export function digestOf(tree: SessionTree, journal: Journal, listed: boolean): Omit<Digest, 'key'> {
  const summary = summaryOf(tree, journal);
  const work = listed ? workOf(tree, journal) : undefined;
  return { summary, listed, work };
}
