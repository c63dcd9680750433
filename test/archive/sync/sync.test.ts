import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sessionFile } from '../../../src/archive/store/layout.ts';
import { textsBelow } from '../../cli.ts';
import { idOf, wordOf, write } from '../../team.ts';
import { type Person, sayPrivate, Team } from './team.ts';

const pathOf = (n: number, person = 'mira') => `content/${sessionFile(idOf(n), person)}`;

function gitHook({ clone }: Person, name: string, script: string) {
  write(clone, `.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
  chmodSync(join(clone, '.git/hooks', name), 0o755);
}

test('--dry-run lists titles, projects, masks and images, and nothing leaves', async () => {
  const team = new Team({ redact: { words: [wordOf(1, 2)] } });
  const mira = await team.member('mira');
  mira.work(1, 'shop', { withImage: true });
  mira.work(2, 'diary');
  const listing = await mira.succeed('sync', '--dry-run');
  expect(listing).toMatch(
    /shop +Trim wick1x1z please\n +masked: \d+ values \(.*word: \d.*\n +image.*\.png\n/,
  );
  expect(listing).not.toContain(idOf(2));
  expect(mira.git('log', '--all', '-p') + team.history()).not.toContain(idOf(1));
});

test('other work in the clone is neither pushed nor touched', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  write(mira.clone, 'content/notes/committed.md', 'own-work');
  mira.git('add', '.');
  mira.git('commit', '-qm', 'own-work');
  write(mira.clone, 'staged.txt', 'own-work');
  mira.git('add', '.');
  for (const path of ['content/notes/a.md', 'content/sessions/raw.txt']) write(mira.clone, path, 'own-work');
  const before = mira.git('status', '--short', '-uall');
  team.commit({ 'README.md': 'Hello' });
  mira.work(1, 'shop');

  await mira.succeed('sync');
  expect(team.files()).toContain(pathOf(1));
  expect(team.history()).not.toContain('own-work');
  expect(mira.git('status', '--short', '-uall')).toBe(before);
  expect(mira.git('ls-files')).toMatch(/README\.md[^]*committed\.md/);

  team.commit({ 'content/notes/a.md': '# Theirs' });
  expect((await mira.run(['sync'])).stderr).toContain('content/notes/a.md. Commit or stash');
  mira.git('switch', '-qc', 'draft');
  expect((await mira.run(['sync'])).stderr).toContain('git switch main');
  expect(mira.git('status', '--short', '-uall')).toBe(before);
});

test('a kept session that a teammate’s new rule would change waits for scan --apply', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  mira.work(1, 'shop');
  await mira.succeed('sync', '--dry-run');
  mira.deleteLog(1);
  mira.work(2, 'shop');
  team.commit({ 'sessionbook.config.json': JSON.stringify({ redact: { words: [wordOf(1, 2)] } }) });
  expect((await mira.run(['sync'])).stderr).toContain(`${idOf(1)} stays on this machine: today's rules`);
  expect(team.files()).toContain(pathOf(2));
  await mira.succeed('scan', '--apply');
  await mira.succeed('sync');
  expect(team.files()).toContain(pathOf(1));
  expect(team.git('show', `main:${pathOf(1)}`)).not.toContain(wordOf(1, 2));
});

test('#private takes out what is kept or shared, also of a project that was unticked', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  mira.work(1, 'shop', { withImage: true });
  await mira.succeed('sync');
  for (const n of [2, 3]) mira.work(n, 'shop');
  await mira.succeed('sync', '--dry-run');
  const personal = '.config/sessionbook/settings.yaml';
  write(mira.home, personal, mira.read(personal).replace('acme/shop', 'acme/other'));
  for (const n of [1, 2]) mira.work(n, 'shop', { turns: 3 }, sayPrivate);

  expect((await mira.run(['sync'])).stderr).toContain(`${idOf(3)} stays on this machine: its project`);
  expect(team.files()).not.toMatch(/sessions\/|media\//);
  expect(team.files()).toContain(`removed/${idOf(1)}.json`);
  for (const n of [2, 3]) expect(team.history()).not.toContain(idOf(n));
  expect(JSON.stringify(textsBelow(join(mira.clone, 'content')))).not.toMatch(/wick[12]x/);
});

test('a file deleted by hand stays shared, and one that credit moved goes', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  for (const n of [1, 2]) mira.work(n, 'shop');
  await mira.succeed('sync');
  for (const n of [1, 2]) mira.deleteLog(n);
  rmSync(join(mira.clone, pathOf(1)));
  await mira.succeed('credit', 'noor', idOf(2));
  expect((await mira.run(['sync'])).stderr).toContain('was deleted by hand');
  expect(team.files().match(/.*sessions\/.*/g)).toEqual([pathOf(1), pathOf(2, 'noor')]);
});

test('one session that grew on two machines is merged by the store', async () => {
  const team = new Team();
  const [laptop, desktop] = await Promise.all([team.member('mira'), team.member('mira')]);
  laptop.work(1, 'shop', { turns: 3 });
  desktop.work(1, 'shop', { turns: 4 });
  await desktop.succeed('sync', '--dry-run');
  desktop.deleteLog(1);
  await laptop.succeed('sync');
  await desktop.succeed('sync');
  expect(JSON.parse(team.git('show', `main:${pathOf(1)}`)).turns).toHaveLength(4);
  expect(desktop.git('status', '--short')).toBe('');
});

test('a lost race is run again, and a refusal is not forced', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  team.lead.git('commit', '--allow-empty', '-qm', 'The rival');
  gitHook(mira, 'pre-push', `rm "$0"; env -u GIT_DIR git -C '${team.lead.clone}' push -q origin main`);
  mira.work(1, 'shop');
  await mira.succeed('sync');
  expect(team.git('log', '--format=%s', '-2', 'main')).toBe('Share 1 session\nThe rival\n');

  gitHook(mira, 'pre-push', 'echo not today >&2; exit 1');
  mira.work(2, 'shop');
  expect((await mira.run(['sync'])).ok).toBe(false);
  expect(await mira.status()).toMatchObject({
    waiting: [{ id: idOf(2) }],
    lastError: { message: expect.stringContaining('not today') },
  });
  expect(mira.git('log', '--all', '-p')).not.toContain(idOf(2));
});

test('what was purged from the remote’s history does not come back', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  mira.work(1, 'shop');
  await mira.succeed('sync');
  mira.deleteLog(1);
  team.git('update-ref', 'refs/heads/main', 'main~');
  mira.work(2, 'shop');
  await mira.succeed('sync');
  expect(team.history()).toContain(idOf(2));
  expect(team.history()).not.toContain(idOf(1));
  expect(existsSync(join(mira.clone, pathOf(1)))).toBe(false);
});

test('a clone is adopted, and an empty remote gets its first commit', async () => {
  const team = new Team();
  team.lead.work(1, 'shop');
  await team.lead.succeed('join', 'archive', '--yes', '--all-projects');
  await team.lead.succeed('sync');
  expect(team.lead.git('ls-files')).toContain(pathOf(1, 'lead'));

  team.git('update-ref', '-d', 'refs/heads/main');
  expect((await team.lead.run(['sync'])).stderr).toContain('git push -u origin main');
  const mira = await team.member('mira');
  mira.work(2, 'shop');
  await mira.succeed('sync');
  expect(team.history()).toContain(pathOf(2));
});

test('what was imported before join is shared only if its project is chosen then', async () => {
  const team = new Team();
  team.lead.work(1, 'shop');
  team.lead.work(2, 'diary');
  await team.lead.succeed('import', '.claude', '--store', 'archive/content');
  await team.lead.join('archive');
  expect((await team.lead.run(['sync'])).stderr).toContain(`${idOf(2)} stays on this machine: its project`);
  expect(team.files().match(/.*sessions\/.*/g)).toEqual([pathOf(1, 'lead')]);
});

test('a code checkout is not taken for an archive', async () => {
  const { lead } = new Team();
  lead.work(1, 'shop');
  lead.clone = lead.at('code/shop');
  write(lead.clone, 'src/cart.ts', '');
  lead.git('remote', 'remove', 'origin');
  lead.git('add', '.');
  lead.git('commit', '-qm', 'Add a cart');
  expect((await lead.run(['join', '.', '--yes'], lead.clone)).stderr).toContain('is no archive');
  expect(lead.git('status', '--short', '--ignored')).toBe('');
});

test('a session in parts is shared whole, although git ignores their extension', async () => {
  const team = new Team();
  team.commit({ '.gitignore': '*.jsonl\n' });
  const mira = await team.member('mira');
  const folder = 'sessions/demo-frontend-331c';
  cpSync(
    join(import.meta.dirname, '../store/fixtures/format-2', folder),
    join(mira.clone, 'content', folder),
    { recursive: true },
  );
  await mira.succeed('sync');
  expect(team.files().match(/\.parts\/\w+\.jsonl/g)).toHaveLength(2);
});
