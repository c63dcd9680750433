import { defineCommands } from './commands.ts';
import type { Launch } from './context.ts';
import { explain } from './explain.ts';

export async function main(args: string[], invocation: Launch): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  const { cli, context } = defineCommands(invocation);
  try {
    await cli.parseAsync(args, { from: 'user' });
  } catch (error) {
    context.reporter.error(explain(error));
    process.exitCode = 1;
  }
}
