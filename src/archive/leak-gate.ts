// The leak gate: the one way by which generated text reaches the site.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { UserError } from '../model/errors.ts';
import { ZIPPED } from '../model/zipped.ts';
import { makeFolder } from '../system/files.ts';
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

export function stageFile(workspace: Workspace, stagingDir: string, file: OutputFile): void {
  const { path, content } = passGate(workspace, file);
  const target = join(stagingDir, path);
  makeFolder(dirname(target));
  writeFileSync(target, path.endsWith(ZIPPED) ? gzipSync(content, { level: 2 }) : content);
}

/** The same for data that is yet to be indexed. */
export function withoutLeaks<Data>(workspace: Workspace, data: Data): { data: Data; json: Buffer } {
  const json = Buffer.from(JSON.stringify(data));
  const masked = redactorOf(workspace).maskLeaks(json);
  return { data: masked === json ? data : (JSON.parse(masked.toString()) as Data), json: masked };
}
