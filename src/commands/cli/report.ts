import { spanOf } from '../../analysis/report/activity.ts';
import { ledgerOf } from '../../analysis/report/ledger.ts';
import { reportOf, type ReportOptions } from '../../analysis/report/report.ts';
import { updateDigests } from '../../archive/catalog/digests.ts';
import type { CliContext } from './context.ts';
import { printJson } from './terminal.ts';

interface Options extends Pick<ReportOptions, 'since' | 'until' | 'by'> {
  json?: boolean;
}

export function runReport(context: CliContext, { json, ...options }: Options): Promise<void> {
  return context.withArchive(async (archive, job) => {
    const ledger = ledgerOf(await updateDigests(job, archive));
    const report = reportOf(ledger, { ...options, site: archive.workspace.settings.url, now: Date.now() });
    if (json) printJson(report);
    else process.stdout.write((await import('../../analysis/report/markdown.ts')).reportMarkdown(report));
    if (report.totals.sessions > 0) return;
    const span = spanOf(ledger);
    context.reporter.info(
      span
        ? `The archive has work from ${span.from} to ${span.to}. Try: ${context.command('report', '--until', span.to)}`
        : context.whyEmpty(archive),
    );
  });
}
