import { build, type BuildResult } from '../../site/publish/build.ts';
import { PASSPHRASE_VARIABLE, requirePassphrase } from '../../site/encryption/passphrase.ts';
import { limitsPassed } from '../../site/publish/hosts.ts';
import { isEncryptedSite } from '../../site/publish/publication.ts';
import type { SiteOptions } from '../../site/publish/site.ts';
import { UserError } from '../../model/errors.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import type { CliContext, SourceOptions } from './context.ts';
import { enforceStrict, printImport, printRow } from './import-summary.ts';
import { plural, print } from './terminal.ts';

export interface BuildOptions extends SourceOptions {
  out?: string;
  base?: string;
  search: boolean;
  strict?: boolean;
  encrypt?: boolean;
}

function basePath(given: string): string {
  const segments = given.split('/').filter(Boolean);
  if (/[:?#\\]/.test(given) || segments.some((segment) => /^\.\.?$/.test(segment))) {
    throw new UserError(`The base must be a path such as /archive/, not ${JSON.stringify(given)}.`);
  }
  return new URL(`http://localhost/${segments.map((segment) => `${segment}/`).join('')}`).pathname;
}

export function siteOptions(
  context: CliContext,
  { settings }: Workspace,
  { out, base, search }: BuildOptions,
): SiteOptions {
  const outDir = out ? context.folder(out, '--out') : context.defaultSite();
  return { outDir, base: basePath(base ?? settings.base), search };
}

export function printBuild(
  context: CliContext,
  { archive, report, changed }: BuildResult,
  outDir: string,
): void {
  const { families, workspace } = archive;
  const subagents = families.reduce((sum, { members }) => sum + members.length - 1, 0);
  const contents = [
    plural(families.length, 'session'),
    ...(subagents > 0 ? [plural(subagents, 'subagent')] : []),
  ];
  if (workspace.demo)
    printRow('Demo', 'invented sessions, because the store is empty and no logs were named');
  else printImport(context, archive, report);
  printRow('Site', `${context.show(outDir)}: ${contents.join(', ')}${changed ? '' : ', already up to date'}`);
}

export async function runBuild(context: CliContext, named: string[], options: BuildOptions): Promise<void> {
  // First, because it may change the choice of projects, which the workspace holds.
  const sources = await context.sources(named, options);
  const workspace = await context.workspace();
  const encrypts = options.encrypt || workspace.settings.encrypt;
  const site = {
    ...siteOptions(context, workspace, options),
    passphrase: encrypts ? requirePassphrase() : undefined,
  };
  const wasEncrypted = isEncryptedSite(site.outDir);
  const result = await build(workspace, sources, site, context.reporter);
  printBuild(context, result, site.outDir);
  if (encrypts) printRow('Encrypted', `with the passphrase in ${PASSPHRASE_VARIABLE}`);
  else if (wasEncrypted)
    context.reporter.warn(
      'The site was encrypted, and is now plain text. To encrypt it again, add --encrypt.',
    );
  const { host } = workspace.settings;
  for (const limit of host ? limitsPassed(host, site.outDir) : [])
    context.reporter.warn(
      `${limit} The host may refuse it; docs/guides/publishing.md tells how to make the site smaller.`,
    );
  print(`\nView it:        ${context.command('serve', ...(options.out ? ['--out', options.out] : []))}`);
  if (result.archive.workspace.demo || result.archive.families.length === 0) {
    print(`Add your logs:  ${context.command('build', '--local')}`);
    print(`Or name them:   ${context.command('build', 'path/to/logs')}`);
  }
  enforceStrict(context, options.strict);
}
