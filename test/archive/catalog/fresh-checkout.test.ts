import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Records } from '../../../src/archive/catalog/records.ts';
import { Job } from '../../../src/archive/threads/job.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { environment } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, logOf } from '../../team.ts';
import { imported } from '../import/archive.ts';

const SESSIONS = 12;

const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
    cwd,
    env: environment(cwd),
    stdio: 'pipe',
  });

/** A clone in another place, with the original's cache. */
async function checkOut(...options: string[]) {
  const logs = Array.from({ length: SESSIONS }, (_, n) => [`${n}.jsonl`, logOf(n)]);
  const { folder } = await imported(Object.fromEntries(logs));
  git(folder, 'init');
  git(folder, 'add', 'content');
  git(folder, 'commit', '-m', 'Sessions');
  const clone = scratch();
  git(folder, 'clone', ...options, '.', clone);
  cpSync(join(folder, '.sessionbook'), join(clone, '.sessionbook'), { recursive: true });
  return clone;
}

async function open(folder: string) {
  let read = 0;
  const reporter = { info() {}, warn() {}, problem() {}, progress: () => void read++ };
  const workspace = await openWorkspace({ storeDir: join(folder, 'content') });
  const records = await Records.open(new Job(workspace, reporter));
  return { read, titles: records.all().map(({ title }) => title) };
}

test.each(['false', 'true'])('with the cache restored, no file is read (autocrlf %s)', async (value) => {
  const { read, titles } = await open(await checkOut('--config', `core.autocrlf=${value}`));
  expect(titles).toHaveLength(SESSIONS);
  expect(read).toBe(0);
});

test.each([
  ['not staged', []],
  ['assumed to be unchanged', ['update-index', '--assume-unchanged']],
  ['skipped', ['update-index', '--skip-worktree']],
])('an edit of the same length is seen when the file is %s', async (_, command) => {
  const folder = await checkOut();
  const file = join(folder, `content/sessions/_/${idOf(3)}.json`);
  if (command.length > 0) git(folder, ...command, file);
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Trim ', 'Snip '));
  const { read, titles } = await open(folder);
  expect(titles.filter((title) => title.startsWith('Snip'))).toHaveLength(1);
  expect(read).toBe(1);
});
