// All that a site takes from one family, made while it is in memory.
import type { Digest } from '../../analysis/digest/digest.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { StoreReader } from '../../archive/catalog/reader.ts';
import { loadComponents, tryCards } from '../../archive/components/load.ts';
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
  const store = new StoreReader(workspace, [family]);
  const members = store.ids.map((id) => store.session(id));
  const { renderSession } = await loadRenderer();
  await loadComponents(workspace, site.components?.key);
  for (const id of store.ids) {
    tryCards(store.session(id).tree.session, site.language);
    for await (const { path, content } of renderSession(site, store, id))
      stageFile(workspace, stagingDir, { path: sessionUrl(id) + path, content });
  }
  if (site.hasSearch) {
    const sessions = members.map(({ tree, journal }) => ({ session: tree.session, journal }));
    bundleSessions(workspace, key, sessions);
  }
  return members.map(({ digest }) => digest);
}
