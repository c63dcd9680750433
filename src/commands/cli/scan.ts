// Shows what redaction would mask, before anything is stored. Writes only the user's own choices.
import { join } from 'node:path';
import { openArchive } from '../../archive/catalog/archive.ts';
import { readLocated } from '../../archive/projects/read-located.ts';
import { selectLogs } from '../../archive/projects/select-logs.ts';
import { skipTest } from '../../archive/projects/skip.ts';
import { Records } from '../../archive/catalog/records.ts';
import type { Sources } from '../../archive/import/import.ts';
import type { Job } from '../../archive/threads/job.ts';
import { UserError } from '../../model/errors.ts';
import { turnAnchor } from '../../model/anchor.ts';
import { titleOf } from '../../model/conversation.ts';
import type { Image } from '../../model/primitives.ts';
import type { Session } from '../../model/session.ts';
import { imagesOf } from '../../model/walk.ts';
import { writeAllowed } from '../../ingest/redact/allowed.ts';
import type { SecretMatch } from '../../ingest/redact/index.ts';
import { omitParts } from '../../ingest/redact/omit.ts';
import { HOME_PATH } from '../../ingest/redact/rules/homes.ts';
import { readSession } from '../../archive/store/session-file.ts';
import { stateFormat } from '../../archive/store/layout.ts';
import { redactorOf } from '../../archive/workspace/workspace.ts';
import type { CliContext, SourceOptions } from './context.ts';
import { printRow } from './import-summary.ts';
import { placeOf, printMatches, printTable } from './scan-tables.ts';
import { isInteractive, plural, printJson } from './terminal.ts';

interface ScanFindings {
  sessions: { id: string; agent: string; title: string }[];
  matches: SecretMatch[];
  images: (Image & { session: string; anchor: string })[];
}

type LoadFamily = () => Session[];

async function familiesInLogs(job: Job, sources: Sources): Promise<LoadFamily[]> {
  const { groups } = await selectLogs(job, sources, (await Records.open(job)).all());
  return groups.map((group) => () => {
    const { sessions, problems } = readLocated(group);
    for (const problem of problems) job.reporter.problem(problem);
    return sessions;
  });
}

async function familiesInStore(context: CliContext, job: Job): Promise<LoadFamily[]> {
  const archive = await openArchive(job);
  context.warnOfHidden(archive);
  const read = ({ file }: { file: string }): Session => readSession(job.workspace.storeDir, file);
  return archive.families.map(
    ({ members }) =>
      () =>
        members.flatMap(({ copies }) => copies.map(read)),
  );
}

function scan({ workspace, reporter }: Job, families: LoadFamily[]): ScanFindings {
  const findings: ScanFindings = { sessions: [], matches: [], images: [] };
  for (const [index, load] of families.entries()) {
    const family = load();
    const reasonToSkip = skipTest(workspace, family);
    const { sessions, matches } = redactorOf(workspace).scanFamily(family);
    reporter.progress('Scanning', index + 1, families.length);
    // What an import would skip needs no review.
    const kept = sessions.filter((session) => !reasonToSkip(session));
    const ids = new Set(kept.map(({ id }) => id));
    for (const match of matches) if (ids.has(match.session)) findings.matches.push(match);
    for (const session of kept) {
      findings.sessions.push({ id: session.id, agent: session.agent, title: titleOf(session) });
      for (const turn of omitParts(session, workspace.settings.redact.omit).turns)
        for (const image of imagesOf(turn))
          if (image.media) findings.images.push({ session: session.id, anchor: turnAnchor(turn), ...image });
    }
  }
  return findings;
}

function printFindings({ sessions, matches, images }: ScanFindings): void {
  printMatches(matches);
  if (images.length > 0) {
    printTable(
      `Images, which no rule can check (${images.length})`,
      images.map((image) => [placeOf(image), `media/${image.media}${image.name ? ` (${image.name})` : ''}`]),
    );
  }
  printRow('Scanned', `${plural(sessions.length, 'session')}, subagents included`);
  const homes = matches.filter(({ kind }) => kind === HOME_PATH);
  const others = matches.length - homes.length;
  printRow('To mask', `${plural(others, 'value')} and ${plural(homes.length, HOME_PATH)}`);
  printRow('Images', images.length > 0 ? `${images.length} to look at yourself` : 'none');
}

/** One choice for each distinct value. Returns those that the user unticked. */
async function askForFalsePositives(matches: SecretMatch[]): Promise<SecretMatch[]> {
  const { confirm, isCancel, multiselect } = await import('@clack/prompts');
  const values = [...Map.groupBy(matches, ({ fingerprint }) => fingerprint).values()]
    .map((each) => ({ ...each[0]!, count: each.length }))
    .sort((a, b) => Number(a.kind === HOME_PATH) - Number(b.kind === HOME_PATH));
  const ticked = await multiselect({
    message: 'Untick what is no secret, or press Enter to keep all masked',
    options: values.map((value) => ({
      value: value.fingerprint,
      label: `${value.context} (${value.count}×)`,
      hint: `${value.kind}, ${placeOf(value)}`,
    })),
    initialValues: values.map(({ fingerprint }) => fingerprint),
    required: false,
    maxItems: 12,
  });
  if (isCancel(ticked)) return [];
  const kept = new Set(ticked);
  const unticked = values.filter(({ fingerprint }) => !kept.has(fingerprint));
  if (unticked.length === 0) return [];
  // One key unticks every value, so ask before a slip publishes them all.
  const message = `Store and publish ${plural(unticked.length, 'value')} unmasked from now on?`;
  return (await confirm({ message, initialValue: false })) === true ? unticked : [];
}

export async function runScan(
  context: CliContext,
  named: string[],
  options: SourceOptions & { json?: boolean; apply?: boolean },
): Promise<void> {
  if (options.apply && named.length > 0)
    throw new UserError('--apply rewrites the store, and takes no logs.');
  if (options.apply) return (await import('./scan-apply.ts')).runApply(context);
  context.leavesNoTrace = true;
  const sources = await context.sources(named, { ...options, preview: true });
  const { findings, storeDir } = await context.withJob(async (job) => {
    const families = await (sources ? familiesInLogs(job, sources) : familiesInStore(context, job));
    if (!sources && families.length === 0)
      throw new UserError(
        `The store is empty. Name the logs to scan, or scan your agents' own with: ${context.command('scan', '--local')}`,
      );
    return { findings: scan(job, families), storeDir: job.workspace.storeDir };
  });
  if (options.json)
    return printJson({
      ...findings,
      matches: findings.matches.map((match) => ({ ...match, fingerprint: undefined })),
    });

  printFindings(findings);
  if (!isInteractive() || findings.matches.length === 0) return;
  const unticked = await askForFalsePositives(findings.matches);
  if (unticked.length === 0) return context.reporter.info('Nothing was written.');
  stateFormat(storeDir);
  for (const value of unticked) writeAllowed(storeDir, value);
  const folder = context.show(join(storeDir, 'allowed'));
  printRow(
    'Allowed',
    `${plural(unticked.length, 'value')}, as fingerprints in ${folder}. Delete a file there to undo.`,
  );
}
