// The part that is copied into DSH's home. It loads the rest from Sessionbook, so an upgrade needs no new install,
// and DSH still starts after Sessionbook is gone.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PluginOrigin } from '../../src/archive/hooks/dsh-plugin.ts';
import type { Context } from './host/dsh.ts';
import type * as Host from './host/host.ts';

export const name = 'sessionbook';

export async function apply(ctx: Context, config: unknown): Promise<void> {
  try {
    const origin = JSON.parse(readFileSync(join(import.meta.dirname, 'origin.json'), 'utf8')) as PluginOrigin;
    const [client, copy] = [join(origin.lib, 'dsh/client.js'), join(import.meta.dirname, 'client.js')];
    if (!readFileSync(client).equals(readFileSync(copy))) copyFileSync(client, copy);
    const host = (await import(pathToFileURL(join(origin.lib, 'dsh/host.js')).href)) as typeof Host;
    await host.start(ctx, config, origin);
  } catch (error) {
    console.error(`Sessionbook’s plugin is off (${error}). Run \`sessionbook plugin dsh\` again.`);
  }
}
