import { actsOf } from '../journal/acts.ts';
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { addUsage, chargesOf } from '../../model/stats.ts';
import type { Usage } from '../../model/primitives.ts';
import { subtrees } from '../../model/walk.ts';
import { type CommandCount, countCommands } from './commands.ts';
import { stripOf } from './strip.ts';
import { type Summary, summaryOf } from './summary.ts';
import { type FileWork, fileWorkOf } from './touches.ts';

/** What a family did. Its subagents' work is in it, and nothing inherited is. */
export interface Work extends FileWork {
  /** See `stripOf`. */
  strip: string;
  commands: CommandCount[];
  /** The model is empty where the log names none. */
  tokens: [model: string, usage: Usage][];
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

function tokensOf(tree: SessionTree): Work['tokens'] {
  const byModel = new Map<string, Usage>();
  for (const { session } of subtrees(tree)) {
    for (const { model = '', usage } of session.turns.flatMap(chargesOf)) {
      const before = byModel.get(model);
      byModel.set(model, before ? addUsage(before, usage) : usage);
    }
  }
  return [...byModel];
}

function workOf(tree: SessionTree, journal: Journal): Work {
  const acts = actsOf(tree);
  return {
    strip: stripOf(acts),
    commands: countCommands(acts),
    tokens: tokensOf(tree),
    ...fileWorkOf(acts, tree.session, journal),
  };
}

export function digestOf(tree: SessionTree, journal: Journal, listed: boolean): Omit<Digest, 'key'> {
  const summary = summaryOf(tree, journal);
  const work = listed ? workOf(tree, journal) : undefined;
  return { summary, listed, work };
}
