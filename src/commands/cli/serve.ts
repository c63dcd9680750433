import { dirname, join } from 'node:path';
import { settingsFilesIn } from '../../archive/workspace/settings-file.ts';
import { existsSync } from 'node:fs';
import { build } from '../../site/publish/build.ts';
import type { Sources } from '../../archive/import/import.ts';
import { isEncryptedSite, readManifest } from '../../site/publish/publication.ts';
import type { SiteOptions } from '../../site/publish/site.ts';
import { startServer } from '../serve/server.ts';
import { componentSources } from '../../archive/components/compile.ts';
import { themeSources } from '../../archive/workspace/theme.ts';
import { personalFile } from '../../archive/workspace/personal.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { type BuildOptions, printBuild, siteOptions } from './build.ts';
import type { CliContext } from './context.ts';
import { explain } from './explain.ts';
import { print } from './terminal.ts';

async function keepBuilding(
  context: CliContext,
  workspace: Workspace,
  sources: Sources | undefined,
  site: SiteOptions,
): Promise<void> {
  const { watchPaths } = await import('../serve/watch.ts');
  const { storeDir } = workspace;
  const paths = [
    storeDir,
    [dirname(storeDir), ...context.settingsFolders()].flatMap(settingsFilesIn),
    context.extraSettingsFile() ?? [],
    [personalFile()].filter(existsSync),
    sources?.named ?? [],
    sources?.homes ?? [],
  ].flat();
  async function rebuild(alsoWatch: (files: string[]) => void): Promise<void> {
    const current = await context.workspace();
    // Before the build, so that mending a file that fails it starts the next one.
    alsoWatch([...themeSources(current), ...(await componentSources(current))]);
    const { changed, report } = await build(current, sources, site, context.reporter);
    const { added, updated } = report.sessions;
    if (changed)
      context.reporter.info(
        `${new Date().toLocaleTimeString('en-GB')} Rebuilt: ${added} added, ${updated} changed`,
      );
  }
  await watchPaths(paths, site.outDir, rebuild, (error) => context.reporter.error(explain(error)));
}

export async function runServe(
  context: CliContext,
  named: string[],
  options: BuildOptions & { port?: number; watch?: boolean },
): Promise<void> {
  const sources = await context.sources(named, options);
  const workspace = await context.workspace();
  const asked = siteOptions(context, workspace, options);
  const manifest = readManifest(asked.outDir);
  const finished = manifest?.key ? manifest : undefined;
  const isEncrypted = isEncryptedSite(asked.outDir);
  const mustEncrypt = isEncrypted || workspace.settings.encrypt;
  const builds = sources || options.watch || !finished || mustEncrypt !== isEncrypted;
  const site = {
    ...asked,
    base: finished && !options.base ? finished.base : asked.base,
    // What is built here is plain text, so it must stay out of a folder that is meant to be deployed encrypted.
    outDir: builds && mustEncrypt ? join(workspace.cacheDir, 'preview') : asked.outDir,
  };

  if (builds) printBuild(context, await build(workspace, sources, site, context.reporter), site.outDir);
  const { url } = await startServer({ ...site, port: options.port, live: options.watch });
  if (options.watch) await keepBuilding(context, workspace, sources, site);
  print(`Serving ${context.show(site.outDir)} at ${url} (Ctrl+C stops it)`);
}
