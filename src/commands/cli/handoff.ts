import { writeHandoff } from '../../analysis/handoff/handoff.ts';
import type { CliContext } from './context.ts';
import { openSource } from './export.ts';

export async function runHandoff(
  context: CliContext,
  reference: string,
  { budget }: { budget?: number },
): Promise<void> {
  process.stdout.write(writeHandoff(await openSource(context, reference), budget));
}
