// `why` and `pr`.
import { describeWhy } from '../../analysis/provenance/why.ts';
import { archiveOf } from '../../archive/catalog/archive.ts';
import { Records } from '../../archive/catalog/records.ts';
import { projectAt } from '../../archive/projects/project-at.ts';
import { askPullRequest, askWhy, type Inquiry } from '../../archive/provenance/inquiry.ts';
import type { CliContext } from './context.ts';
import { print, printJson } from './terminal.ts';

interface InquiryOptions {
  project?: string;
  json?: boolean;
}

function inquire<Answer>(
  context: CliContext,
  project: string | undefined,
  ask: (inquiry: Inquiry) => Promise<Answer>,
): Promise<Answer> {
  return context.withJob(async (job) => {
    const records = await Records.open(job);
    return ask({
      job,
      folder: context.path('.'),
      families: archiveOf(job, records).families,
      projectAt: (root) => project ?? projectAt(root, job.workspace, records.all()),
    });
  });
}

export async function runWhy(
  context: CliContext,
  target: string,
  { project, json }: InquiryOptions,
): Promise<void> {
  const answer = await inquire(context, project, (inquiry) => askWhy(inquiry, target));
  if (json) printJson(answer);
  else print(describeWhy(answer));
}

export async function runPullRequest(
  context: CliContext,
  range: string | undefined,
  { project, json }: InquiryOptions,
): Promise<void> {
  const answer = await inquire(context, project, async (inquiry) => {
    const found = await askPullRequest(inquiry, range);
    if (!json && !inquiry.job.workspace.settings.url)
      context.reporter.info('For links, set `url` in the archive’s settings to where the site is hosted.');
    return found;
  });
  if (json) return printJson(answer);
  const { writeComment } = await import('../../analysis/provenance/comment.ts');
  print(writeComment(answer).trimEnd());
}
