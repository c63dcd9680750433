// The plugin needs no store. A joined archive adds its redaction rules, its look, and sessions to search.
import { join } from 'node:path';
import { joinedStores, loadPersonalSettings } from '../../archive/workspace/personal.ts';
import { excludeSchema } from '../../archive/workspace/settings.ts';
import { cacheFolder } from '../../archive/workspace/user-folders.ts';
import { openWorkspace, type Workspace } from '../../archive/workspace/workspace.ts';

/** Holds only the summaries that the plugin asked for. */
export const ownStore = (): string => join(cacheFolder(), 'dsh-plugin', 'content');

/** Of the archive that was joined last. */
export async function joinedWorkspace(): Promise<Workspace | undefined> {
  const [storeDir] = joinedStores(await loadPersonalSettings());
  return storeDir ? openWorkspace({ storeDir }) : undefined;
}

export const liveWorkspace = async (): Promise<Workspace> =>
  (await joinedWorkspace()) ?? openWorkspace({ storeDir: ownStore() });

/** Exclusions and removals keep a session out of the archive, not from the person who is in it. */
export const hidingNothing = (workspace: Workspace): Workspace => ({
  ...workspace,
  storeDir: ownStore(),
  settings: { ...workspace.settings, exclude: excludeSchema.parse({}) },
});
