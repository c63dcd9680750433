// `scan --apply`: shows what today's rules would take out of the store for good, and then takes it out.
import { Records } from '../../archive/catalog/records.ts';
import { applyRules, familiesBehindRules } from '../../archive/import/apply-rules.ts';
import { labelsBehindRules } from '../../archive/import/label.ts';
import { withStoreLock } from '../../archive/import/update-store.ts';
import { readSession } from '../../archive/store/session-file.ts';
import type { Job } from '../../archive/threads/job.ts';
import { redactorOf } from '../../archive/workspace/workspace.ts';
import type { CliContext } from './context.ts';
import { printRow } from './import-summary.ts';
import { printMatches } from './scan-tables.ts';
import { isInteractive, plural, print } from './terminal.ts';

async function confirmed(): Promise<boolean> {
  if (!isInteractive()) return true;
  const { confirm } = await import('@clack/prompts');
  const message = 'Rewrite the stored sessions? Where the log is gone, only git can bring the text back.';
  return (await confirm({ message, initialValue: false })) === true;
}

async function apply(context: CliContext, job: Job): Promise<void> {
  const { workspace } = job;
  const records = await Records.open(job);
  const families = familiesBehindRules(records);
  const labels = labelsBehindRules(workspace).length;
  if (families.length + labels === 0)
    return print('The store already follows the rules, so nothing was rewritten.');

  const matches = families.flatMap(
    (files) =>
      redactorOf(workspace).scanFamily(files.map(({ file }) => readSession(workspace.storeDir, file)))
        .matches,
  );
  printMatches(matches);
  printRow('To mask', plural(matches.length, 'value'));
  if (labels > 0) printRow('To mask', `words in ${plural(labels, 'label')}`);
  const toErase = families.flat().filter(({ holdsOmitted }) => holdsOmitted).length;
  const parts = workspace.settings.redact.omit.filter((part) => part !== 'emails');
  if (toErase > 0) printRow('To erase', `${parts.join(', ')} (redact.omit) in ${plural(toErase, 'session')}`);
  if (!(await confirmed())) return context.reporter.info('Nothing was written.');

  const changed = applyRules(workspace, records);
  records.save();
  printRow('Rewrote', `${plural(changed.length, 'session')}. Git's history still holds what was committed.`);
}

export const runApply = (context: CliContext): Promise<void> =>
  context.withJob((job) => withStoreLock(job, () => apply(context, job)));
