// All that a site takes from one family, made while it is in memory.
import { join } from 'node:path';
import type { Digest } from '../../analysis/digest/digest.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { StoreReader } from '../../archive/catalog/reader.ts';
import { loadComponents, tryCards } from '../../archive/components/load.ts';
import { passGate, stageFile } from '../../archive/leak-gate.ts';
import { bundleSessions } from '../../archive/search-index/bundle.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { sessionUrl } from '../../model/anchor.ts';
import type { Backlink, Site } from '../../ui/frame/site-context.ts';
import type { Sealing } from '../encryption/seal.ts';
import type { Frame } from '../render/frame.ts';
import { renderSession } from './session-files.ts';

export interface FamilyToPublish {
  family: Family;
  /** The family's content key. */
  key: string;
  backlinks: Backlink[];
  site: Site;
  frame: Frame;
  stagingDir: string;
  sealing?: Sealing;
}

export async function publishFamily(
  workspace: Workspace,
  { family, key, backlinks, site, frame, stagingDir, sealing }: FamilyToPublish,
): Promise<Digest[]> {
  const store = new StoreReader(workspace, [family]);
  const members = store.ids.map((id) => store.session(id));
  await loadComponents(workspace, site.components?.key);
  const sealer = sealing && new (await import('../encryption/seal.ts')).Sealer(sealing);
  for (const member of members) {
    const { session } = member.tree;
    tryCards(session, site.language);
    const own = backlinks.filter((backlink) => backlink.session === session.id);
    const [folder, files] = [
      sessionUrl(session.id),
      renderSession(site, frame, { ...member, backlinks: own }),
    ];
    if (sealer)
      await sealer.stagePack(
        folder,
        Array.from(files, (file) => passGate(workspace, file)),
      );
    else for (const file of files) stageFile(workspace, join(stagingDir, folder), file);
  }
  if (site.hasSearch) bundleSessions(workspace, key, members);
  return members.map(({ digest }) => digest);
}
