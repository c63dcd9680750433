// Changes to what is stored.
import type { CliContext } from '../context.ts';
import type { Define } from './define.ts';
import { collect, SESSION } from './values.ts';

export function defineCorrecting(command: Define, context: CliContext): void {
  command('remove', 'take a session and its subagents out of the archive for good', '963ed837')
    .argument('<session...>', SESSION)
    .option('--turns <ranges>', 'only these turns, such as 3,5-6')
    .action(async (sessions, options) =>
      (await import('../remove.ts')).runRemove(context, sessions, options),
    );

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
    .action(async (session, options) => (await import('../label.ts')).runLabel(context, session, options));

  command('credit', 'correct who stored sessions are credited to', 'ops --from opps')
    .argument('<person>', 'the right name')
    .argument('[session...]', SESSION)
    .option('--from <person>', 'all sessions that are credited to this person')
    .action(async (person, sessions, options) =>
      (await import('../credit.ts')).runCredit(context, person, sessions, options),
    );
}
