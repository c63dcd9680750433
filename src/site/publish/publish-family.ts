// All that a site takes from one family, made while it is in memory.
import type { Digest } from '../../analysis/digest/digest.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { analyseFamily } from '../../archive/catalog/members.ts';
import { stageFile } from '../../archive/leak-gate.ts';
import { bundleSessions } from '../../archive/search-index/bundle.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import { loadRenderer } from '../render/renderer.ts';

export interface FamilyToPublish {
  family: Family;
  /** The family's content key. */
  key: string;
  site: Site;
  stagingDir: string;
}

export async function publishFamily(
  workspace: Workspace,
  { family, key, site, stagingDir }: FamilyToPublish,
): Promise<Digest[]> {
  const members = analyseFamily(workspace, family);
  const { renderSession } = await loadRenderer();
  for (const member of members) {
    for await (const { path, content } of renderSession(site, member))
      stageFile(workspace, stagingDir, { path: sessionUrl(member.tree.session.id) + path, content });
  }
  if (site.hasSearch) {
    const sessions = members.map(({ tree, journal }) => ({ session: tree.session, journal }));
    bundleSessions(workspace, key, sessions);
  }
  return members.map(({ digest }) => digest);
}
