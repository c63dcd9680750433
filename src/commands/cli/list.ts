import { updateDigests } from '../../archive/catalog/digests.ts';
import { hostedUrl } from '../../model/anchor.ts';
import type { CliContext } from './context.ts';
import { dayOf, print, printJson, tableLines } from './terminal.ts';

export async function runList(
  context: CliContext,
  filters: string[],
  { json }: { json?: boolean },
): Promise<void> {
  let site: string | undefined;
  const digests = await context.withArchive(async (archive, job) => {
    site = archive.workspace.settings.url;
    const all = await updateDigests(job, archive);
    if (filters.length === 0) {
      if (all.length === 0 && !json) context.reporter.info(context.whyEmpty(archive));
      return all;
    }
    const { didYouMean, sessionsFound } = await import('./search.ts');
    const ids = await sessionsFound(job, archive, filters);
    if (ids.size === 0)
      context.reporter.info(
        `No session matches: ${filters.join(' ')}${didYouMean(filters, archive.families)}`,
      );
    return all.filter(({ summary }) => ids.has(summary.id));
  });
  digests.sort((a, b) => (b.summary.startedAt ?? 0) - (a.summary.startedAt ?? 0));
  if (json)
    return printJson(digests.map(({ summary }) => ({ ...summary, url: hostedUrl(site, summary.url) })));
  if (digests.length === 0) return;

  const rows = digests
    .filter(({ listed }) => listed)
    .map(({ summary: { id, startedAt, agent, project, person = '-', outcome, stats, title } }) => [
      id,
      dayOf(startedAt),
      agent,
      project,
      person,
      String(stats.turns),
      outcome,
      title,
    ]);
  const table = [['ID', 'DATE', 'AGENT', 'PROJECT', 'PERSON', 'TURNS', 'OUTCOME', 'TITLE'], ...rows];
  print(tableLines(table).join('\n'));
}
