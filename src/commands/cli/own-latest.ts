import { findIn, openArchive } from '../../archive/catalog/archive.ts';
import { UserError } from '../../model/errors.ts';
import type { CliContext } from './context.ts';

/**
 * For commands that change a session. In a joined archive, `latest` must be neither a teammate's session
 * nor the one before the session that no hook has kept yet.
 */
export async function withOwnLatest(context: CliContext, reference: string): Promise<string> {
  if (reference !== 'latest') return reference;
  const { storeDir, membership } = await context.workspace();
  if (!membership.joinedAt) return reference;
  const { Sync } = await import('../../archive/sync/sync.ts');
  const options = { storeDir, settingsFile: context.extraSettingsFile(), reporter: context.reporter };
  await Sync.run(options, (sync) => sync.keep());
  return context.withJob(async (job) => {
    const archive = await openArchive(job);
    const project = archive.projectHere?.();
    const own = archive.families.filter(
      ({ members: [root] }) => root.person === membership.person && (!project || root.project === project),
    );
    if (own.length > 0) return findIn({ ...archive, families: own }, reference).member.id;
    throw new UserError(
      `The archive has no session of yours${project ? ` in ${project}` : ''}. Name another by its id from: ${context.command('list')}`,
    );
  });
}
