// All that is made from one family, while it is in memory.
import type { Family } from '../../archive/catalog/catalog.ts';
import { loadFamily, loadJournal } from '../../archive/catalog/load.ts';
import { type Digest, digestOf } from '../../analysis/digest/digest.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { SessionTree } from '../../model/session.ts';
import type { SessionLink, Site } from '../../ui/frame/site-context.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { loadRenderer } from '../render/renderer.ts';
import { bundleSessions, type Journalled } from '../../archive/search-index/bundle.ts';
import { stageFile } from '../../archive/leak-gate.ts';

export interface FamilyTask {
  family: Family;
  /** The family's content key. */
  key: string;
  /** Absent when only the digests are wanted. */
  publish?: { site: Site; stagingDir: string };
}

export async function processFamily(
  workspace: Workspace,
  { family, key, publish }: FamilyTask,
): Promise<Digest[]> {
  const digests: Digest[] = [];
  const members: Journalled[] = [];
  async function visit(tree: SessionTree, ancestors: SessionLink[]): Promise<void> {
    const { id, title } = tree.session;
    const journal = loadJournal(workspace, tree);
    digests.push(digestOf(tree, journal, ancestors.length === 0));
    members.push({ session: tree.session, journal });
    if (publish) {
      const { renderSession } = await loadRenderer();
      for await (const { path, content } of renderSession(publish.site, { tree, journal, ancestors }))
        stageFile(workspace, publish.stagingDir, { path: sessionUrl(id) + path, content });
    }
    for (const child of tree.children) await visit(child, [...ancestors, { id, title }]);
  }
  await visit(loadFamily(workspace, family), []);
  if (publish?.site.hasSearch) bundleSessions(workspace, key, members);
  return digests;
}
