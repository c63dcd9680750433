// Times `why` and `pr` in a checkout whose branch adds a file that one of the sessions wrote.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { filePath } from '../../src/analysis/file-path.ts';
import type { ArchivedSession } from '../../src/model/session.ts';
import type { Turn } from '../../src/model/turn.ts';
import { placedCalls } from '../../src/model/walk.ts';
import { isInside, writeAtomically } from '../../src/system/files.ts';
import { sessionbook } from './builds.ts';
import { sessionsIn } from './interfaces.ts';
import { git, repeat, type Rows } from './measure.ts';

function* writtenFiles(folder: string): Generator<{ project: string; path: string; content: string }> {
  for (const { url, project } of sessionsIn(folder)) {
    const json = readFileSync(join(folder, 'dist', url, 'session.json'), 'utf8');
    const { session, turns } = JSON.parse(json) as { session: ArchivedSession; turns: Turn[] };
    for (const { call } of turns.flatMap(placedCalls))
      if (call.card.kind === 'write')
        yield { project, path: filePath(call.card.path, session), content: call.card.content };
  }
}

export async function timeProvenance(folder: string): Promise<Rows> {
  const checkout = `${folder}-code`;
  const written = writtenFiles(folder).find(({ path }) => isInside(join(checkout, path), checkout));
  if (!written) return {};
  writeAtomically(join(checkout, written.path), written.content);
  git(checkout, 'init', '--initial-branch', 'main');
  git(checkout, 'commit', '--allow-empty', '--message', 'Start');
  git(checkout, 'switch', '--create', 'feature');
  git(checkout, 'add', '.');
  git(checkout, 'commit', '--message', 'Add a file');
  const options = ['--store', join(folder, 'content'), '--project', written.project];
  const file = join(checkout, written.path);
  const rows = {
    '`why`, first in a project': await sessionbook(checkout, 'why', file, ...options),
    '`why`': await repeat(5, () => sessionbook(checkout, 'why', file, ...options)),
    '`pr`': await repeat(5, () => sessionbook(checkout, 'pr', 'main..feature', ...options)),
  };
  rmSync(checkout, { recursive: true });
  return rows;
}
