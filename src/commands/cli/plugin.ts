import { installPlugin, removePlugin } from '../../archive/hooks/dsh-plugin.ts';
import { print } from './terminal.ts';

export function runPlugin({ profile, remove }: { profile: string; remove?: boolean }): void {
  if (remove) {
    const had = removePlugin(profile);
    return print(
      had
        ? `Removed the plugin from DSH’s profile ${profile}.`
        : `DSH’s profile ${profile} does not have the plugin.`,
    );
  }
  const captures = installPlugin(profile);
  print(`Installed the plugin into DSH’s profile ${profile}. Restart DSH to load it.`);
  if (captures) print('The end of each turn now keeps the session for the archive that you have joined.');
}
