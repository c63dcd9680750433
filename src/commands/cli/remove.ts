import { removeSession } from '../../archive/import/remove.ts';
import { withStoreLock } from '../../archive/import/update-store.ts';
import type { CliContext } from './context.ts';
import { print } from './terminal.ts';

export async function runRemove(context: CliContext, reference: string): Promise<void> {
  const { removed, forks } = await context.withJob((job) =>
    withStoreLock(job, () => removeSession(job, reference)),
  );
  for (const { id, title } of removed) print(`Removed ${id}  ${title}`);
  for (const { id } of forks)
    context.reporter.warn(
      `${id} is a fork of it and holds a copy of its turns. Remove that too if they must go.`,
    );
  print(`Later imports will skip it. To take it off the site, run: ${context.command('build')}`);
}
