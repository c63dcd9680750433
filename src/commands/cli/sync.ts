import { contentsOf } from '../../archive/sync/contents.ts';
import type { Outgoing, Unshared } from '../../archive/sync/outgoing.ts';
import { runRound } from '../../archive/sync/round.ts';
import { Sync } from '../../archive/sync/sync.ts';
import { oneLine } from '../../model/conversation.ts';
import { UserError } from '../../model/errors.ts';
import type { CliContext } from './context.ts';
import { breakdown, printRow } from './import-summary.ts';
import { isInteractive, plural, print, printJson, tableLines } from './terminal.ts';

const TITLE_LENGTH = 60;

function printSessions(sessions: Unshared[], details: (session: Unshared) => string[] = () => []): void {
  const rows = sessions.map(({ id, family }) => {
    const { project = '', title = '' } = family?.members[0] ?? {};
    return [id, project, oneLine(title, TITLE_LENGTH)];
  });
  for (const [index, line] of tableLines(rows).entries())
    print([`  ${line}`, ...details(sessions[index]!)].join('\n      '));
}

function describeContents(storeDir: string, session: Unshared): string[] {
  const { masks, images } = contentsOf(storeDir, session);
  const counts = new Map([...Map.groupBy(masks, (kind) => kind)].map(([kind, each]) => [kind, each.length]));
  return [
    `masked: ${breakdown(counts, 'value')}`,
    ...images.map((path) => `image, which no rule can check: ${path}`),
  ];
}

function printOutgoing(context: CliContext, storeDir: string, outgoing: Outgoing, dryRun: boolean): void {
  const { ready, waiting, files, missing } = outgoing;
  for (const { id, heldBecause } of waiting)
    context.reporter.warn(`${id} stays on this machine: ${heldBecause}.`);
  for (const file of missing)
    context.reporter.warn(
      `${file} was deleted by hand, and stays shared. Restore it with git; \`remove\` takes a session out.`,
    );
  const label = dryRun ? 'To share' : 'Shared';
  if (files.length === 0) return printRow(label, 'nothing: the archive is up to date');
  printRow(label, `${plural(ready.length, 'session')}, ${plural(files.length, 'file')}`);
  printSessions(ready, dryRun ? (session) => describeContents(storeDir, session) : undefined);
  const removals = new Set(files.flatMap((file) => /^removed\/([^.]+)/.exec(file)?.[1] ?? []));
  if (removals.size > 0) printRow('Removals', [...removals].join(', '));
}

async function joinedOrRefuse(context: CliContext): Promise<string> {
  const storeDir = await context.joinedStore();
  if (storeDir) return storeDir;
  throw new UserError(
    `You have not joined this archive. Run: ${context.command('join')}, with its git URL if it is not here.`,
  );
}

export async function runSync(
  context: CliContext,
  options: { dryRun?: boolean; background?: boolean },
): Promise<void> {
  if (options.background) return printJson(await runRound());
  const { dryRun = false } = options;
  const storeDir = await joinedOrRefuse(context);
  const settingsFile = context.extraSettingsFile();
  const outgoing = await Sync.run(
    { storeDir, settingsFile, reporter: context.reporter, canAsk: isInteractive() },
    (sync) => (dryRun ? sync.keep() : sync.share()),
  );
  printOutgoing(context, storeDir, outgoing, dryRun);
}
