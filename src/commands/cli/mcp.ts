import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Library, type Reach } from '../mcp/library.ts';
import { createServer } from '../mcp/server.ts';
import type { CliContext } from './context.ts';

interface McpOptions extends Omit<Reach, 'folder'> {
  output?: string;
}

export async function runMcp(context: CliContext, { output, ...reach }: McpOptions): Promise<void> {
  // Bad settings should stop the server with a message, not fail each call.
  await context.workspace();
  const outputDir = output && context.folder(output, '--output');
  const library = new Library(() => context.workspace(), context.reporter, {
    ...reach,
    folder: context.path('.'),
  });
  serveStdio(() => createServer(library, outputDir), {
    onerror: (error) => context.reporter.warn(error.message),
  });
  process.stdin.once('end', () => void library.close());
}
