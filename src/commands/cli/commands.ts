// Every command and its options. Each one's code loads only when it runs, which keeps start-up short.
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import {
  EXTRAS,
  type Format,
  formatNamed,
  FORMATS,
  HANDOFF_BUDGET,
  SCOPES,
  SUBAGENT_MODES,
  VIEWS,
} from '../../analysis/export/choices.ts';
import { HOSTS } from '../../model/hosts.ts';
import { GROUPINGS } from '../../analysis/report/groupings.ts';
import { program } from '../../system/program.ts';
import { CliContext, type Launch } from './context.ts';

const SOURCES = "an agent's home, any folder, a log file or a DSH export ZIP";
const SESSION = "an archive id, the log's own id, a unique prefix of either, or `latest`";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

function portNumber(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('Expected a port from 0 to 65535.');
  return Number(text);
}

/** An unset shell variable must not fall back to the default, which may be another archive. */
function somePath(text: string): string {
  if (text === '') throw new InvalidArgumentError('Expected a path.');
  return text;
}

function countFromOne(text: string): number {
  if (wholeNumber(text) < 1) throw new InvalidArgumentError('Expected 1 or more.');
  return Number(text);
}

function someFormat(text: string): Format {
  const format = formatNamed(text);
  if (!format) throw new InvalidArgumentError(`Allowed choices are ${FORMATS.join(', ')}.`);
  return format;
}

function extrasNamed(text: string, before: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (!names.every((name) => EXTRAS.some((extra) => extra === name)))
    throw new InvalidArgumentError(`Expected any of ${EXTRAS.join(',')}.`);
  return [...before, ...names];
}

const collect = (value: string, values: string[] = []): string[] => [...values, value];

export function defineCommands(invocation: Launch): { cli: Command; context: CliContext } {
  const cli = new Command('sessionbook')
    .description('Turns coding-agent session logs into a static, searchable team archive.')
    .version(program().version)
    .option(
      '--store <dir>',
      'where sessions are kept (default: the nearest content, here or above)',
      somePath,
    )
    .option('--config <file>', 'settings to lay over sessionbook.config.* beside the store', somePath)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the options.')
    .addHelpText('after', '\nExample:\n  sessionbook build --local && sessionbook serve');
  const context = new CliContext(invocation, () => ({ ...cli.opts(), command: cli.args[0] }));

  const command = (name: string, description: string, example: string): Command =>
    cli
      .command(name)
      .description(description)
      .addHelpText('after', `\nExample:\n  sessionbook ${name} ${example}`.trimEnd());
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
    .action(async (named, options) => (await import('./build.ts')).runBuild(context, named, options));

  withImport(command('import', 'put logs into the store, without writing a site', '--local --as "$USER"'))
    .option(...STRICT)
    .action(async (named, options) => (await import('./import.ts')).runImport(context, named, options));

  withSite(command('serve', 'show the site on this machine', '--local --watch'))
    .option('--watch', 'rebuild as logs, notes and settings change')
    .option('--port <number>', 'the port to listen on (default: 4321, or any free one)', portNumber)
    .action(async (named, options) => (await import('./serve.ts')).runServe(context, named, options));

  withSources(command('scan', 'show what would be masked in logs, or else in the store', '--local'))
    .option('--json', 'print JSON, and ask nothing')
    .addOption(
      new Option('--apply', "rewrite stored sessions under today's rules, after a preview").conflicts([
        'json',
        'local',
      ]),
    )
    .action(async (named, options) => (await import('./scan.ts')).runScan(context, named, options));

  command('list', 'list the sessions in the store, newest first', 'project:shop after:7d --json')
    .argument('[filter...]', 'any of the filters of `search`')
    .option('--json', 'print JSON, subagents included')
    .action(async (filters, options) => (await import('./list.ts')).runList(context, filters, options));

  command(
    'report',
    'what got done in a period, what it cost, and where agents got stuck',
    '--since 2w --by person',
  )
    .option('--since <day>', 'the first day, such as 2026-03-14, or a length such as 2w (default: 7d)')
    .option('--until <day>', 'the last day (default: today)')
    .addOption(new Option('--by <group>', 'what to split the cost by (default: project)').choices(GROUPINGS))
    .option('--json', 'print JSON')
    .action(async (options) => (await import('./period-report.ts')).runReport(context, options));

  command('search', 'find words, "phrases" and files in the store', 'timeout file:retry.ts is:failed')
    .argument(
      '<query...>',
      'may hold project:, by:, agent:, model:, tag:, branch:, commit:, pr:, file:, cmd:, after:, before: and is:failed',
    )
    .option('--limit <number>', 'how many sessions to show', wholeNumber, 20)
    .option('--all-hits', 'show every hit in a session, not only the best three')
    .option('--json', 'print JSON')
    .action(async (words, options) => (await import('./search.ts')).runSearch(context, words, options));

  const onCheckout = (each: Command): Command =>
    each
      .option('--project <name>', "the checkout's project, where the archive has it under another name")
      .option('--json', 'print JSON');

  onCheckout(command('why', 'find the calls that wrote some code, and their reasons', 'src/cart.ts:12-30'))
    .argument('<code>', 'FILE, FILE:LINE, FILE:LINE-LINE, a commit, or a range such as main..HEAD')
    .action(async (target, options) => (await import('./why.ts')).runWhy(context, target, options));

  onCheckout(
    command('pr', 'sum up the sessions behind a branch, in Markdown', '| gh pr comment --body-file -'),
  )
    .argument('[range]', 'a branch, or a range such as main..HEAD (default: the current branch)')
    .action(async (range, options) => (await import('./why.ts')).runPullRequest(context, range, options));

  const withPart = (each: Command): Command =>
    each
      .argument('<session>', `${SESSION}; or a log file, which is redacted and not stored`)
      .option('--turns <ranges>', 'only these turns, such as 1-3,7 or 5-')
      .addOption(
        new Option(
          '--scope <scope>',
          "surface is only what is still in the model's context (default: all)",
        ).choices(SCOPES),
      )
      .option('--no-attempts', 'leave out model calls that failed');

  withPart(
    command(
      'export',
      'print a session, or write it to a file',
      'latest --view conversation --turns 1-3,7 --output .',
    ),
  )
    .addOption(
      new Option('--format <format>', "default: by the output's extension, or markdown")
        .choices(FORMATS)
        .argParser(someFormat),
    )
    .addOption(new Option('--view <view>', 'default: full').choices(VIEWS))
    .option('--with <parts>', `add to the reasoning view any of ${EXTRAS.join(',')}`, extrasNamed)
    .addOption(
      new Option(
        '--subagents <mode>',
        'files writes a folder with an INDEX.md (default: inline, but none for JSON and JSONL)',
      ).choices(SUBAGENT_MODES),
    )
    .option(
      '-o, --output <path>',
      'a file, a folder or a .zip; nothing is overwritten (default: stdout)',
      somePath,
    )
    .action(async (session, options) => (await import('./export.ts')).runExport(context, session, options));

  withPart(
    command(
      'review',
      "write a session's reasoning and a plan for another agent to review it",
      'latest --focus "error handling"',
    ),
  )
    .option('--focus <text>', 'what the review should look at most')
    .option('--window <turns>', 'the most turns to read at a time (default: 8)', countFromOne)
    .option('--window-lines <lines>', 'the most lines to read at a time (default: 800)', countFromOne)
    .option('--no-subagents', 'leave out subagents')
    .option('-o, --output <dir>', 'a folder or a .zip (default: a new folder named from the title)', somePath)
    .action(async (session, options) => (await import('./review.ts')).runReview(context, session, options));

  command('handoff', 'print what the next agent needs to carry on with a session', 'latest --budget 2000')
    .argument('<session>', `${SESSION}; or a log file, which is redacted and not stored`)
    .option('--budget <tokens>', 'the most tokens that it may take', countFromOne, HANDOFF_BUDGET)
    .action(async (session, options) => (await import('./handoff.ts')).runHandoff(context, session, options));

  command('mcp', "serve the current project's sessions to an agent, over stdio", '--store ~/archive/content')
    .addOption(new Option('--project <name>', 'serve this project instead').conflicts('allProjects'))
    .option('--all-projects', 'serve every project in the store')
    .option(
      '--output <dir>',
      'where exports and review packs go (default: in the cache beside the store)',
      somePath,
    )
    .action(async (options) => (await import('./mcp.ts')).runMcp(context, options));

  command('plugin', 'bring exports, the journal and replay into DeepSeek Harness', 'dsh')
    .addArgument(new Argument('<agent>', 'the agent to install the plugin into').choices(['dsh']))
    .option('--profile <name>', "DSH's profile", 'web')
    .option('--remove', 'take the plugin out again')
    .action(async (_, options) => (await import('./plugin.ts')).runPlugin(options));

  command('remove', 'take a session and its subagents out of the archive for good', '963ed837')
    .argument('<session...>', SESSION)
    .option('--turns <ranges>', 'only these turns, such as 3,5-6')
    .action(async (sessions, options) => (await import('./remove.ts')).runRemove(context, sessions, options));

  command(
    'label',
    'give a session a title and tags, or show them',
    'latest --title "Retry uploads" --tag bug',
  )
    .argument('<session>', SESSION)
    .option('--title <text>', 'in place of the title from the log')
    .option('--no-title', 'go back to the title from the log')
    .option('--tag <tag>', 'add a tag (repeatable)', collect)
    .option('--untag <tag>', 'take a tag off (repeatable)', collect)
    .action(async (session, options) => (await import('./label.ts')).runLabel(context, session, options));

  command('credit', 'correct who stored sessions are credited to', 'ops --from opps')
    .argument('<person>', 'the right name')
    .argument('[session...]', SESSION)
    .option('--from <person>', 'all sessions that are credited to this person')
    .action(async (person, sessions, options) =>
      (await import('./credit.ts')).runCredit(context, person, sessions, options),
    );

  command(
    'init',
    'start an archive here: settings, a passphrase and a workflow that deploys the site',
    '--host gitlab',
  )
    .addOption(
      new Option('--host <name>', 'where the encrypted site goes (default: github-pages)').choices(HOSTS),
    )
    .action(async (options) => (await import('./init.ts')).runInit(context, options));

  command(
    'join',
    "share your agents' sessions with an archive from now on",
    'git@github.com:acme/sessions.git',
  )
    .argument(
      '[archive]',
      'a git URL or a folder (default: the archive that you are in, or have joined)',
      somePath,
    )
    .option('--as <person>', "credit the sessions to this person (default: git's user.name)")
    .option('--project <name>', 'share this project (repeatable; default: ask)', collect)
    .option('--all-projects', 'share every project that is on this machine now')
    .option('-y, --yes', "ask nothing, and add the hooks to the agents' settings")
    .action(async (archive, options) => (await import('./join.ts')).runJoin(context, archive, options));

  command(
    'sync',
    'pull the joined archive, then import, check, commit and push your sessions, now',
    '--dry-run',
  )
    .option('--dry-run', 'list what would leave the machine, and commit nothing')
    .addOption(new Option('--background', 'one round for the hooks').hideHelp())
    .action(async (options) => (await import('./sync.ts')).runSync(context, options));

  command('status', "show each hook's health, what is waiting, and the last error", '--json')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('./status.ts')).runStatus(context, options));

  command('leave', 'stop sharing, and take the hooks out again', '').action(async () =>
    (await import('./leave.ts')).runLeave(context),
  );

  return { cli, context };
}
