import {
  type Archive,
  archiveOf,
  findIn,
  loadSession,
  sessionsMatching,
  withHidden,
} from '../../archive/catalog/archive.ts';
import { findCopiedTurns } from '../../archive/catalog/copied-turns.ts';
import { refersTo, wasRemoved } from '../../archive/catalog/gone.ts';
import type { StoredRecord } from '../../archive/catalog/record.ts';
import { Records } from '../../archive/catalog/records.ts';
import { type Removal, takeOut, takeOutTurns } from '../../archive/import/remove.ts';
import { withStoreLock } from '../../archive/import/update-store.ts';
import { readNotes } from '../../archive/notes/read.ts';
import type { Job } from '../../archive/threads/job.ts';
import type { Workspace } from '../../archive/workspace/workspace.ts';
import { formatRanges, turnsNamed } from '../../analysis/export/ranges.ts';
import { parseAnchor } from '../../model/anchor.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { splitAddress } from '../../site/notes/references.ts';
import type { CliContext } from './context.ts';
import { withOwnLatest } from './own-latest.ts';
import { print } from './terminal.ts';

function removeTurns(archive: Archive, records: Records, id: string, ranges: string): Removal {
  const tree = loadSession(archive, id);
  const numbers = turnsNamed(ranges, tree)!;
  const turns = tree.session.turns.filter(({ number }) => numbers.includes(number));
  if (turns.length === tree.session.turns.length)
    throw new UserError(`Those are all the turns of ${id}. To remove the session, leave out --turns.`);
  return takeOutTurns(archive.workspace, records, id, turns);
}

async function remove(
  job: Job,
  references: string[],
  ranges: string | undefined,
): Promise<Removal & { kept: StoredRecord[] }> {
  const records = await Records.open(job);
  const shown = archiveOf(job, records);
  // A session that the settings hide can be removed too, but `latest` means the one that users see.
  const all = withHidden(shown, records);
  const ids = references
    // Removing a session again takes out what a teammate has added to it since.
    .filter(
      (reference) =>
        sessionsMatching(all.families, reference).length > 0 || !wasRemoved(job.workspace, reference),
    )
    .map((reference) => findIn(reference === 'latest' ? shown : all, reference).member.id);
  const [id] = ids;
  const removal =
    id && ranges !== undefined ? removeTurns(all, records, id, ranges) : takeOut(job.workspace, records, ids);
  records.save();
  return { ...removal, kept: records.all() };
}

/** Where no log says which session copied, a guess must not delete the other's turns. */
function warnOfSharedTurns(context: CliContext, deleted: StoredRecord[], kept: StoredRecord[]): void {
  const copied = findCopiedTurns([...kept, ...deleted]);
  for (const id of new Set(deleted.map((record) => record.id))) {
    const { from, uids } = copied.get(id) ?? {};
    const shared = new Set<string | undefined>(uids);
    const holder = kept.find((record) => record.id === from);
    const numbers = holder?.turns.filter(({ uid }) => shared.has(uid)).map(({ number }) => number);
    if (!holder || !numbers?.length) continue;
    const turns = numbers.length < holder.turns.length ? ['--turns', formatRanges(numbers)] : [];
    context.reporter.warn(
      `${holder.id} keeps the turns that it shared with ${id}, because they seem to have begun there. ` +
        `To take them out too, run: ${context.command('remove', holder.id, ...turns)}`,
    );
  }
}

function warnOfNotes(context: CliContext, workspace: Workspace, { deleted, shortened }: Removal): void {
  const isGone = ({ id, anchor }: ReturnType<typeof splitAddress>): boolean =>
    deleted.some((record) => refersTo(id, record.id)) ||
    shortened.some(
      (record) => refersTo(id, record.id) && record.removedTurns?.includes(parseAnchor(anchor)?.turn ?? 0),
    );
  try {
    for (const { file, references } of readNotes(workspace)) {
      for (const { line } of references.filter(({ address }) => isGone(splitAddress(address))))
        context.reporter.warn(
          `${context.show(file)}, line ${line}, quotes it. The site will show the quotation as removed; check what the note itself says.`,
        );
    }
  } catch (error) {
    context.reporter.warn(`The notes were not checked for quotations of it. ${messageOf(error)}`);
  }
}

export async function runRemove(
  context: CliContext,
  references: string[],
  { turns }: { turns?: string },
): Promise<void> {
  if (turns !== undefined && references.length > 1) throw new UserError('--turns needs exactly one session.');
  const meant = await Array.fromAsync(references, (reference) => withOwnLatest(context, reference));
  await context.withJob(async (job) => {
    const removal = await withStoreLock(job, () => remove(job, meant, turns));
    const lines = new Set([
      ...removal.deleted.map(({ id, title }) => `Removed ${id}  ${title}`),
      ...removal.shortened.map(
        ({ id, removedTurns = [] }) =>
          `Removed ${removedTurns.length === 1 ? 'turn' : 'turns'} ${formatRanges(removedTurns)} of ${id}`,
      ),
    ]);
    print([...lines].join('\n') || 'It was removed before, and nothing of it is left in the store.');
    warnOfSharedTurns(context, removal.deleted, removal.kept);
    warnOfNotes(context, job.workspace, removal);
    const next = context.command(job.workspace.membership.joinedAt ? 'sync' : 'build');
    print(`Later imports will skip it. To take it off the site, run: ${next}`);
  });
}
