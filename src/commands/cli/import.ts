import { updateStore, withStoreLock } from '../../archive/import/update-store.ts';
import { UserError } from '../../model/errors.ts';
import type { CliContext, SourceOptions } from './context.ts';
import { enforceStrict, printImport, printRow } from './import-summary.ts';

export async function runImport(
  context: CliContext,
  named: string[],
  options: SourceOptions & { strict?: boolean },
): Promise<void> {
  const sources = await context.sources(named, options);
  if (!sources)
    throw new UserError(
      `Name the logs to import, or read your agents' own with: ${context.command('import', '--local')}`,
    );
  const { archive, report } = await context.withJob((job) =>
    withStoreLock(job, () => updateStore(job, [sources])),
  );
  printImport(context, archive, report);
  printRow('Store', context.show(archive.workspace.storeDir));
  enforceStrict(context, options.strict);
}
