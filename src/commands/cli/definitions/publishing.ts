// From logs to a site.
import { type Command, Option } from 'commander';
import type { CliContext } from '../context.ts';
import type { Define } from './define.ts';
import { collect, portNumber, somePath } from './values.ts';

const SOURCES = "an agent's home, any folder, a log file or a DSH export ZIP";

export function definePublishing(command: Define, context: CliContext): void {
  const withSources = (each: Command): Command =>
    each
      .argument('[source...]', SOURCES)
      .option('--local', "read the chosen projects from the agents' standard homes on this machine")
      .option('--project <name>', 'with --local: choose this project too (repeatable)', collect)
      .option('--all-projects', 'with --local: choose every project that is there now')
      .addOption(
        new Option('--choose', 'with --local: change the choice in a checklist').conflicts([
          'project',
          'allProjects',
        ]),
      );
  const withImport = (each: Command): Command =>
    withSources(each).option('--as <person>', 'credit the sessions to this person');
  const withSite = (each: Command): Command =>
    withImport(each)
      .option('--out <dir>', 'where the site goes (default: dist)', somePath)
      .option('--base <path>', 'the path that the site is served under (default: /)')
      .option('--no-search', 'leave out the search index');
  const STRICT = ['--strict', 'exit with an error if any log was damaged'] as const;

  withSite(command('build', 'import logs, then write the site', '~/.dsh --base /archive/'))
    .option('--encrypt', 'encrypt the site with the passphrase in SESSIONBOOK_PASSPHRASE')
    .option(...STRICT)
    .action(async (named, options) => (await import('../build.ts')).runBuild(context, named, options));

  withImport(command('import', 'put logs into the store, without writing a site', '--local --as "$USER"'))
    .option(...STRICT)
    .action(async (named, options) => (await import('../import.ts')).runImport(context, named, options));

  withSite(command('serve', 'show the site on this machine', '--local --watch'))
    .option('--watch', 'rebuild as logs, notes and settings change')
    .option('--port <number>', 'the port to listen on (default: 4321, or any free one)', portNumber)
    .action(async (named, options) => (await import('../serve.ts')).runServe(context, named, options));

  withSources(command('scan', 'show what would be masked in logs, or else in the store', '--local'))
    .option('--json', 'print JSON, and ask nothing')
    .addOption(
      new Option('--apply', "rewrite stored sessions under today's rules, after a preview").conflicts([
        'json',
        'local',
      ]),
    )
    .action(async (named, options) => (await import('../scan.ts')).runScan(context, named, options));
}
