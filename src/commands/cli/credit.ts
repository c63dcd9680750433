import { archiveOf, findIn, withHidden } from '../../archive/catalog/archive.ts';
import { Records } from '../../archive/catalog/records.ts';
import { creditTo } from '../../archive/import/credit.ts';
import { withStoreLock } from '../../archive/import/update-store.ts';
import type { Job } from '../../archive/threads/job.ts';
import { UserError } from '../../model/errors.ts';
import type { CliContext } from './context.ts';
import { plural, print } from './terminal.ts';

const asName = (typed: string): string => typed.normalize('NFC').trim();

/** Returns how many sessions it credited, each with its subagents. */
async function credit(
  job: Job,
  person: string,
  references: string[],
  from: string | undefined,
): Promise<number> {
  const records = await Records.open(job);
  const archive = withHidden(archiveOf(job, records), records);
  const theirs = new Set(
    records.all().flatMap((record) => (from && record.person === asName(from) ? record.id : [])),
  );
  if (from !== undefined && theirs.size === 0)
    throw new UserError(
      `No session is credited to ${JSON.stringify(from)}. See the names with \`sessionbook list\`.`,
    );
  const chosen = new Set([
    ...references.map((reference) => findIn(archive, reference).family),
    ...archive.families.filter(({ members }) => members.some(({ id }) => theirs.has(id))),
  ]);
  creditTo(
    job.workspace,
    records,
    [...chosen].flatMap(({ members }) => members.map(({ id }) => id)),
    person,
  );
  records.save();
  return chosen.size;
}

export async function runCredit(
  context: CliContext,
  typed: string,
  references: string[],
  { from }: { from?: string },
): Promise<void> {
  const person = asName(typed);
  if (person === '') throw new UserError('The person needs a name.');
  if ((references.length === 0) === (from === undefined))
    throw new UserError('Either name the sessions, or take all of one person’s with --from.');
  const count = await context.withJob((job) =>
    withStoreLock(job, () => credit(job, person, references, from)),
  );
  print(`Credited ${plural(count, 'session')} to ${person}.`);
}
