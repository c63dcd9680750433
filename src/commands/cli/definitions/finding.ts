// Questions to the whole archive.
import { type Command, Option } from 'commander';
import { GROUPINGS } from '../../../analysis/report/groupings.ts';
import { FILTER_NAMES } from '../../../analysis/search/filter-table.ts';
import type { CliContext } from '../context.ts';
import type { Define } from './define.ts';
import { wholeNumber } from './values.ts';

export function defineFinding(command: Define, context: CliContext): void {
  command('list', 'list the sessions in the store, newest first', 'project:shop after:7d --json')
    .argument('[filter...]', 'any of the filters of `search`')
    .option('--json', 'print JSON, subagents included')
    .action(async (filters, options) => (await import('../list.ts')).runList(context, filters, options));

  command(
    'report',
    'what got done in a period, what it cost, and where agents got stuck',
    '--since 2w --by person',
  )
    .option('--since <day>', 'the first day, such as 2026-03-14, or a length such as 2w (default: 7d)')
    .option('--until <day>', 'the last day (default: today)')
    .addOption(new Option('--by <group>', 'what to split the cost by (default: project)').choices(GROUPINGS))
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../report.ts')).runReport(context, options));

  command('search', 'find words, "phrases" and files in the store', 'timeout file:retry.ts is:failed')
    .argument('<query...>', `may hold ${FILTER_NAMES.map((name) => `${name}:`).join(', ')}`)
    .option('--limit <number>', 'how many sessions to show', wholeNumber, 20)
    .option('--all-hits', 'show every hit in a session, not only the best three')
    .option('--json', 'print JSON')
    .showHelpAfterError('Add --help to see the options. To find a flag: sessionbook search -- --force')
    .action(async (words, options) => (await import('../search.ts')).runSearch(context, words, options));

  const onCheckout = (each: Command): Command =>
    each
      .option('--project <name>', "the checkout's project, where the archive has it under another name")
      .option('--json', 'print JSON');

  onCheckout(command('why', 'find the calls that wrote some code, and their reasons', 'src/cart.ts:12-30'))
    .argument('<code>', 'FILE, FILE:LINE, FILE:LINE-LINE, a commit, or a range such as main..HEAD')
    .action(async (target, options) => (await import('../why.ts')).runWhy(context, target, options));

  onCheckout(
    command('pr', 'sum up the sessions behind a branch, in Markdown', '| gh pr comment --body-file -'),
  )
    .argument('[range]', 'a branch, or a range such as main..HEAD (default: the current branch)')
    .action(async (range, options) => (await import('../why.ts')).runPullRequest(context, range, options));
}
