// The command line. Each command's code loads only when it runs, which keeps start-up short.
import { Command } from 'commander';
import { program } from '../../system/program.ts';
import { CliContext, type Launch } from './context.ts';
import { defineCorrecting } from './definitions/correcting.ts';
import type { Define } from './definitions/define.ts';
import { defineFinding } from './definitions/finding.ts';
import { defineHandingOn } from './definitions/handing-on.ts';
import { definePublishing } from './definitions/publishing.ts';
import { defineTeam } from './definitions/team.ts';
import { somePath } from './definitions/values.ts';

/** In the order of the help, under its headings. */
const GROUPS = {
  'Publish:': definePublishing,
  'Share with a team:': defineTeam,
  'Find:': defineFinding,
  'Hand on:': defineHandingOn,
  'Correct:': defineCorrecting,
};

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

  for (const [heading, defineGroup] of Object.entries(GROUPS)) {
    const command: Define = (name, description, example) =>
      cli
        .command(name)
        .description(description)
        .helpGroup(heading)
        .addHelpText('after', `\nExample:\n  sessionbook ${name} ${example}`.trimEnd());
    defineGroup(command, context);
  }
  return { cli, context };
}
