import { describeLabel, labelSession } from '../../archive/import/label.ts';
import { withStoreLock } from '../../archive/import/update-store.ts';
import type { CliContext } from './context.ts';
import { withOwnLatest } from './own-latest.ts';
import { print } from './terminal.ts';

interface LabelOptions {
  /** False for `--no-title`. */
  title?: string | false;
  tag?: string[];
  untag?: string[];
}

export async function runLabel(
  context: CliContext,
  reference: string,
  { title, tag, untag }: LabelOptions,
): Promise<void> {
  const request = { title: title === false ? '' : title, tag, untag };
  const meant = await withOwnLatest(context, reference);
  const label = await context.withArchive((archive, job) =>
    withStoreLock(job, async () => labelSession(archive, meant, request)),
  );
  print(describeLabel(label));
}
