// Brings the remote's commits into the clone. A person's own commits there are kept, and never pushed.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import type { Job } from '../threads/job.ts';
import type { Clone } from './clone.ts';
import { fieldsOf, textOf, tryGit } from './git.ts';
import { moveClone, ownFileAt, settle } from './move.ts';
import { kindOf } from './own-files.ts';
import { readState, updateState } from './state.ts';
import { treeWith } from './tree.ts';

/** The merge that `git pull` would make. Where a session conflicts, the store's own merge decides. */
async function mergeOwnCommits(job: Job, clone: Clone, head: string, tip: string): Promise<string> {
  const result = await tryGit(clone.root, [
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    '-z',
    head,
    tip,
  ]);
  const [tree, ...conflicts] = fieldsOf(textOf(result));
  const files = conflicts.flatMap((path) => ownFileAt(clone, path) ?? []);
  if (!tree || files.length < conflicts.length)
    throw new UserError(
      `Your own commits in ${clone.root} could not be merged with the remote's. Run \`git pull\` there.`,
    );
  for (const file of files)
    if (kindOf(file) === 'session' && existsSync(join(job.workspace.storeDir, file)))
      await settle(job, clone, tip, file);
  const settled = files.length > 0 ? await treeWith(clone, tree, files) : tree;
  return clone.commit(
    settled,
    [head, tip],
    'Merge the shared archive',
    job.workspace.membership.person ?? '',
  );
}

async function targetOf(job: Job, clone: Clone, head: string | undefined, tip: string): Promise<string> {
  if (!head || (await clone.isAncestor(head, tip))) return tip;
  const { pulled } = readState(clone);
  // History is rewritten to get rid of something, which a merge would bring back.
  if (pulled && !(await clone.isAncestor(pulled, tip)) && (await clone.isAncestor(pulled, head))) {
    if (head === pulled) return tip;
    throw new UserError(
      `The remote's history was rewritten, and ${clone.root} has commits on the old one. Rebase them.`,
    );
  }
  return (await clone.isAncestor(tip, head)) ? head : mergeOwnCommits(job, clone, head, tip);
}

/** Only while holding the store's lock. */
export async function finishKilledPull(job: Job, clone: Clone): Promise<void> {
  const { movingTo, pulled } = readState(clone);
  if (!movingTo) return;
  const head = await clone.commitAt('HEAD');
  if (head === pulled || (await clone.isAncestor(head, movingTo)))
    await moveClone(job, clone, head, movingTo);
  updateState(clone, { movingTo: undefined });
}

/** Only while holding the store's lock. */
export async function pull(job: Job, clone: Clone, tip: string): Promise<void> {
  const head = await clone.commitAt('HEAD');
  const target = await targetOf(job, clone, head, tip);
  if (target !== head) await moveClone(job, clone, head, target);
  updateState(clone, { pulled: tip });
}
