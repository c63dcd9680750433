import { dirname } from 'node:path';
import { profilesSetByJoin, removePlugin } from '../../archive/hooks/dsh-plugin.ts';
import { removeHooks } from '../../archive/hooks/install.ts';
import { Clone } from '../../archive/sync/clone.ts';
import { ignoreOnly } from '../../archive/sync/ignored.ts';
import { forgetMembership, joinedStores, loadPersonalSettings } from '../../archive/workspace/personal.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import type { CliContext } from './context.ts';
import { printRow } from './import-summary.ts';
import { print } from './terminal.ts';

export async function runLeave(context: CliContext): Promise<void> {
  const storeDir = await context.joinedStore();
  if (storeDir) await forgetMembership(storeDir);
  const others = joinedStores(await loadPersonalSettings());
  const files = others.length === 0 ? await removeHooks() : [];
  const profiles = others.length === 0 ? profilesSetByJoin() : [];
  // A clone that is gone has nothing to undo.
  const clone = storeDir && (await Clone.of(storeDir).catch(() => undefined));
  if (clone) ignoreOnly(clone, []);
  if (!storeDir && files.length + profiles.length === 0)
    return print('You have joined no archive here, so there is nothing to undo.');

  for (const { path } of files.filter(({ fault }) => !fault)) printRow('Unhooked', path);
  if (others.length > 0) printRow('Hooks', `stay, for ${others.map(dirname).join(', ')}`);
  if (storeDir) {
    printRow('Left', dirname(storeDir));
    print(
      'That folder stays, as it may hold sessions that were never shared. What you shared stays in the archive.',
    );
  }
  const stuck = files.flatMap(({ path, fault }) =>
    fault ? `${path} still has its hook, because ${fault}.` : [],
  );
  for (const profile of profiles) {
    try {
      if (removePlugin(profile)) printRow('Removed', `the plugin, from DSH’s profile ${profile}`);
    } catch (error) {
      stuck.push(`DSH still has the plugin, which captures nothing now. ${messageOf(error)}`);
    }
  }
  if (stuck.length > 0)
    throw new UserError(`${stuck.join('\n')}\nMend that, and run: ${context.command('leave')}`);
}
