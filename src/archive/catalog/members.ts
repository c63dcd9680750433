// A family's sessions, each with what is worked out from it.
import { type Digest, digestOf } from '../../analysis/digest/digest.ts';
import { originsOf } from '../../analysis/export/select.ts';
import type { SessionTree } from '../../model/session.ts';
import { keyOf } from '../../system/files.ts';
import type { SessionInput, SessionLink } from '../../ui/frame/site-context.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Family } from './catalog.ts';
import { loadFamily, loadJournal } from './load.ts';

export interface AnalysedSession extends SessionInput {
  digest: Digest;
}

/** Parents before children. */
export function analyseFamily(workspace: Workspace, family: Family): AnalysedSession[] {
  function analyse(tree: SessionTree, ancestors: SessionLink[]): AnalysedSession[] {
    const { id, title } = tree.session;
    const journal = loadJournal(workspace, tree);
    const digest = digestOf(tree, journal, ancestors.length === 0);
    const origins = tree.children.length > 0 ? originsOf(tree.session) : undefined;
    const linkFrom = ({ session }: SessionTree): SessionLink => ({
      id,
      title,
      anchor: origins?.get(session.id)?.anchor,
    });
    return [
      {
        tree,
        journal,
        snags: digest.work?.days.flatMap(({ snags }) => snags) ?? [],
        ancestors,
        digest: { ...digest, key: keyOf(digest) },
      },
      ...tree.children.flatMap((child) => analyse(child, [...ancestors, linkFrom(child)])),
    ];
  }
  return analyse(loadFamily(workspace, family), []);
}

export const digestFamily = (workspace: Workspace, { family }: { family: Family }): Digest[] =>
  analyseFamily(workspace, family).map(({ digest }) => digest);
