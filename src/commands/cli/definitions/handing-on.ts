// A session, or the archive, for another reader or agent.
import { Argument, type Command, Option } from 'commander';
import {
  EXTRAS,
  FORMATS,
  HANDOFF_BUDGET,
  SCOPES,
  SUBAGENT_MODES,
  VIEWS,
} from '../../../analysis/export/choices.ts';
import type { CliContext } from '../context.ts';
import type { Define } from './define.ts';
import { countFromOne, extrasNamed, SESSION, someFormat, somePath } from './values.ts';

export function defineHandingOn(command: Define, context: CliContext): void {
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
    .action(async (session, options) => (await import('../export.ts')).runExport(context, session, options));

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
    .action(async (session, options) => (await import('../review.ts')).runReview(context, session, options));

  command('handoff', 'print what the next agent needs to carry on with a session', 'latest --budget 2000')
    .argument('<session>', `${SESSION}; or a log file, which is redacted and not stored`)
    .option('--budget <tokens>', 'the most tokens that it may take', countFromOne, HANDOFF_BUDGET)
    .action(async (session, options) =>
      (await import('../handoff.ts')).runHandoff(context, session, options),
    );

  command('mcp', "serve the current project's sessions to an agent, over stdio", '--store ~/archive/content')
    .addOption(new Option('--project <name>', 'serve this project instead').conflicts('allProjects'))
    .option('--all-projects', 'serve every project in the store')
    .option(
      '--output <dir>',
      'where exports and review packs go (default: in the cache beside the store)',
      somePath,
    )
    .action(async (options) => (await import('../mcp.ts')).runMcp(context, options));

  command('plugin', 'bring exports, the journal and replay into DeepSeek Harness', 'dsh')
    .addArgument(new Argument('<agent>', 'the agent to install the plugin into').choices(['dsh']))
    .option('--profile <name>', "DSH's profile", 'web')
    .option('--remove', 'take the plugin out again')
    .action(async (_, options) => (await import('../plugin.ts')).runPlugin(options));
}
