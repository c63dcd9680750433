// The leak gate: the one way by which generated text reaches the site.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../model/errors.ts';
import { makeFolder } from '../system/files.ts';
import type { OutputFile } from '../ui/frame/site-context.ts';
import { redactorOf, type Workspace } from './workspace/workspace.ts';

export function refuseLeak(leak: { kind: string; line: number } | undefined, place: string): void {
  if (!leak) return;
  throw new UserError(
    `${place}, line ${leak.line}, would publish something that must stay private (${leak.kind}). The site was not changed.\n` +
      'Take it out of the note or setting it comes from, or add a rule for it under `redact` in the settings. ' +
      'If it is harmless, add it to `redact.allow`.',
  );
}

export function stageFile(workspace: Workspace, stagingDir: string, { path, content }: OutputFile): void {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  refuseLeak(redactorOf(workspace).findLeak(bytes), path);
  const target = join(stagingDir, path);
  makeFolder(dirname(target));
  writeFileSync(target, bytes);
}
