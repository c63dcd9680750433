// An archive that a team shares.
import { Option } from 'commander';
import { HOSTS } from '../../../model/hosts.ts';
import type { CliContext } from '../context.ts';
import type { Define } from './define.ts';
import { collect, somePath } from './values.ts';

export function defineTeam(command: Define, context: CliContext): void {
  command(
    'init',
    'start an archive here: settings, a passphrase and a workflow that deploys the site',
    '--host gitlab',
  )
    .addOption(
      new Option('--host <name>', 'where the encrypted site goes (default: github-pages)').choices(HOSTS),
    )
    .action(async (options) => (await import('../init.ts')).runInit(context, options));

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
    .action(async (archive, options) => (await import('../join.ts')).runJoin(context, archive, options));

  command(
    'sync',
    'pull the joined archive, then import, check, commit and push your sessions, now',
    '--dry-run',
  )
    .option('--dry-run', 'list what would leave the machine, and commit nothing')
    .addOption(new Option('--background', 'one round for the hooks').hideHelp())
    .action(async (options) => (await import('../sync.ts')).runSync(context, options));

  command('status', "show each hook's health, what is waiting, and the last error", '--json')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../status.ts')).runStatus(context, options));

  command('leave', 'stop sharing, and take the hooks out again', '').action(async () =>
    (await import('../leave.ts')).runLeave(context),
  );
}
