// The leak gate: the one way by which generated text reaches the site.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../model/errors.ts';
import { makeFolder } from '../system/files.ts';
import { gzipBeside } from '../system/gzip.ts';
import type { OutputFile } from '../ui/frame/site-context.ts';
import { redactorOf, type Workspace } from './workspace/workspace.ts';

export function refuseLeak(leak: { kind: string; line?: number } | undefined, place: string): void {
  if (!leak) return;
  throw new UserError(
    `${place}${leak.line ? `, line ${leak.line},` : ''} would publish something that must stay private (${leak.kind}). The site was not changed.\n` +
      'Take it out or, if it is harmless, add it to `redact.allow` in the settings.',
  );
}

/**
 * Rendering can join harmless pieces into a leak, such as the halves of a path around Markdown's stars. Nobody can
 * edit that out of a log, so it is masked. Notes and settings, which people can edit, were refused before.
 */
export const passGate = (workspace: Workspace, { path, content }: OutputFile): OutputFile => ({
  path,
  content: redactorOf(workspace).maskLeaks(content),
});

function write(stagingDir: string, { path, content }: OutputFile): void {
  const target = join(stagingDir, path);
  makeFolder(dirname(target));
  writeFileSync(target, content);
}

export const stageFile = (workspace: Workspace, stagingDir: string, file: OutputFile): void =>
  write(stagingDir, passGate(workspace, file));

export async function stageZipped(workspace: Workspace, stagingDir: string, file: OutputFile): Promise<void> {
  write(stagingDir, { path: file.path, content: await gzipBeside(passGate(workspace, file).content) });
}

/** The same for data that is yet to be indexed. */
export function withoutLeaks<Data>(workspace: Workspace, data: Data): { data: Data; json: Buffer } {
  const json = Buffer.from(JSON.stringify(data));
  const masked = redactorOf(workspace).maskLeaks(json);
  return { data: masked === json ? data : (JSON.parse(masked.toString()) as Data), json: masked };
}
