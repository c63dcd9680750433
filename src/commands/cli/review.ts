import { turnsNamed } from '../../analysis/export/ranges.ts';
import { type ReviewChoices, reviewRequest, reviewSession } from '../../analysis/export/review.ts';
import type { CliContext } from './context.ts';
import { openSource, save } from './export.ts';
import { print } from './terminal.ts';

interface ReviewOptions extends Pick<
  ReviewChoices,
  'focus' | 'window' | 'windowLines' | 'scope' | 'attempts'
> {
  turns?: string;
  subagents: boolean;
  output?: string;
}

export async function runReview(
  context: CliContext,
  reference: string,
  options: ReviewOptions,
): Promise<void> {
  const { turns, subagents, output, ...choices } = options;
  const source = await openSource(context, reference);
  const pack = reviewSession(source, {
    ...choices,
    turns: turnsNamed(turns, source.tree),
    withSubagents: subagents,
  });
  const path = context.show(save(context, pack, output));
  print(path);
  if (!pack.hasReasoning)
    context.reporter.warn('No reasoning was recorded, so the pack holds the full transcript instead.');
  context.reporter.info(`Tell an agent: ${reviewRequest(path)}`);
}
