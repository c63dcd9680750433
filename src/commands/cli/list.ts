import { updateDigests } from '../../archive/catalog/digests.ts';
import type { CliContext } from './context.ts';
import { print, printJson } from './terminal.ts';

export async function runList(context: CliContext, { json }: { json?: boolean }): Promise<void> {
  const digests = await context.withArchive((archive, job) => updateDigests(job, archive));
  digests.sort((a, b) => (b.summary.startedAt ?? 0) - (a.summary.startedAt ?? 0));
  if (json) return printJson(digests.map(({ summary }) => summary));
  if (digests.length === 0)
    return context.reporter.info(`No sessions yet. Add yours with: ${context.command('import', '--local')}`);

  const rows = digests
    .filter(({ listed }) => listed)
    .map(({ summary: { id, startedAt, agent, project, person = '-', outcome, stats, title } }) => {
      const day = startedAt ? new Date(startedAt).toISOString().slice(0, 10) : '-';
      return [id, day, agent, project, person, String(stats.turns), outcome, title];
    });
  const table = [['ID', 'DATE', 'AGENT', 'PROJECT', 'PERSON', 'TURNS', 'OUTCOME', 'TITLE'], ...rows];
  const widthOf = (column: number): number =>
    table.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  const widths = table[0]?.map((_, column) => widthOf(column)) ?? [];
  print(
    table
      .map((row) =>
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
      )
      .join('\n'),
  );
}
