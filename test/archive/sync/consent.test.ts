// What hooks may do without the person, and what stays theirs to decide.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idOf, write } from '../../team.ts';
import { type Person, Team } from './team.ts';

const AT_ONCE = { sync: { quietMinutes: 0 } };
const round = (person: Person) => person.succeed('sync', '--background');

test('hooks pull no settings module, nor a change to what one imports', async () => {
  const team = new Team(AT_ONCE);
  const mira = await team.member('mira');
  const leaveTrace = (name: string) =>
    `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(mira.at(name))}, '');`;
  team.lead.git('rm', '-q', 'sessionbook.config.json');
  team.lead.git('commit', '-qm', 'Drop the settings');
  team.commit({
    'sessionbook.config.mjs': `import './more.mjs'; export default ${JSON.stringify(AT_ONCE)};`,
    'more.mjs': leaveTrace('first'),
  });
  mira.work(1, 'shop');
  await round(mira);
  expect((await mira.status()).lastError.message).toContain('Hooks run no new code');
  expect(existsSync(mira.at('first'))).toBe(false);

  await mira.succeed('sync');
  expect(existsSync(mira.at('first'))).toBe(true);
  team.commit({ 'content/notes/b.md': '# B\n' });
  mira.work(2, 'shop');
  await round(mira);
  expect(team.files()).toContain(idOf(2));

  team.commit({ 'more.mjs': leaveTrace('second') });
  mira.work(3, 'shop');
  await round(mira);
  expect(existsSync(mira.at('second'))).toBe(false);
});

test('a push cannot choose projects for those who have joined', async () => {
  const team = new Team({ include: { projects: ['blog'] } });
  const mira = await team.member('mira');
  mira.work(1, 'blog');
  mira.work(2, 'diary');
  const wider = { include: { projects: ['blog', '~'] }, projects: { blog: ['diary'] } };
  team.commit({ 'sessionbook.config.json': JSON.stringify(wider) });
  await mira.succeed('sync');
  expect(team.files()).toContain(idOf(1));
  expect(team.files()).not.toContain(idOf(2));
  expect((await mira.status()).proposed).toEqual(['diary', '~']);

  expect(await mira.join(team.url)).toContain('choose for you: blog, diary, ~');
  await mira.succeed('sync');
  expect(team.files()).toContain(idOf(2));
});

test('a log that was named by hand is shared by sync, and not by hooks', async () => {
  const team = new Team(AT_ONCE);
  const mira = await team.member('mira');
  mira.work(1, 'diary');
  mira.work(2, 'shop');
  await mira.succeed('import', '.claude/projects/any/1.jsonl');
  await round(mira);
  expect(team.files()).toContain(idOf(2));
  expect(team.files()).not.toContain(idOf(1));
  await mira.succeed('sync');
  expect(team.files()).toContain(idOf(1));
});

test('`git add .` takes no kept session, until the archive is left', async () => {
  const mira = await new Team().member('Mira [QA]');
  const exclude = () => readFileSync(join(mira.clone, '.git/info/exclude'), 'utf8');
  const before = exclude();
  mira.work(1, 'shop', { withImage: true });
  await round(mira);
  write(mira.clone, 'content/notes/b.md', '# B\n');
  expect(mira.git('add', '--dry-run', '.')).not.toMatch(/sessions|media/);
  expect(mira.git('add', '--dry-run', '.')).toContain('b.md');
  await mira.succeed('leave');
  expect(exclude()).toBe(before);
});

test('`remove latest` means one’s own session, also before a hook has kept it', async () => {
  const team = new Team();
  const [mira, noor] = await Promise.all([team.member('mira'), team.member('noor')]);
  const onDay = (day: number) => (log: string) => log.replaceAll('2026-06-01', `2026-06-0${day}`);
  noor.work(3, 'shop', {}, onDay(3));
  await noor.succeed('sync');
  mira.work(1, 'shop');
  await mira.succeed('sync');
  mira.work(2, 'shop', {}, onDay(2));
  expect(await mira.succeed('remove', 'latest')).toContain(`Removed ${idOf(2)}`);
});

test('a pull overwrites neither a staged version nor a folder', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  write(mira.clone, 'content/notes/a.md', 'own-work');
  mira.git('add', '.');
  write(mira.clone, 'content/notes/a.md', '# A\n');
  write(mira.clone, 'plans/draft.md', 'own-work');
  write(mira.clone, 'ideas', 'own-work');
  team.commit({ 'content/notes/a.md': '# Theirs\n', plans: '', 'ideas/one.md': '' });
  expect((await mira.run(['sync'])).stderr).toContain('content/notes/a.md, ideas, plans/draft.md. Commit');
});
