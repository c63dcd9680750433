import { chmodSync, existsSync, lstatSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textsBelow } from '../../cli.ts';
import { idOf, wordOf, write } from '../../team.ts';
import { eventually, Person, Team } from '../sync/team.ts';

const AGENT_FOLDERS = ['.claude', '.codex', '.gemini', '.config/opencode', '.pi/agent', '.copilot'];

test('join hooks every agent, can be run twice, and leave puts every byte back', async () => {
  const [team, mira] = [new Team(), new Person('mira')];
  for (const folder of AGENT_FOLDERS) mkdirSync(mira.at(folder), { recursive: true });
  write(mira.home, 'dotfiles/claude.json', '{"hooks":{"Stop":[{"hooks":[{"command":"say done"}]}]}}');
  chmodSync(mira.at('dotfiles/claude.json'), 0o600);
  symlinkSync(mira.at('dotfiles/claude.json'), mira.at('.claude/settings.json'));
  write(mira.home, '.gemini/settings.json', '{\r\n\t// Mine\r\n\t"theme": "dark"\r\n}\r\n');
  const settings = () => [...AGENT_FOLDERS, 'dotfiles'].map((folder) => textsBelow(mira.at(folder)));
  const before = settings();

  const unconfirmed = await mira.run(['join', team.url]);
  expect(unconfirmed.stdout).toContain(`Codex: ${mira.at('.codex/hooks.json')}\n  + hooks.Stop: `);
  expect(unconfirmed).toMatchObject({ ok: false, stderr: expect.stringContaining('add --yes') });
  expect(settings()).toEqual(before);

  expect(await mira.join(team.url)).toMatch(/as mira\n[^]*Trust +Start `codex` once/);
  const joined = settings();
  expect(await mira.join(team.url)).not.toContain('  + ');
  expect(settings()).toEqual(joined);
  expect(lstatSync(mira.at('.claude/settings.json')).isSymbolicLink()).toBe(true);
  expect(statSync(mira.at('.claude/settings.json')).mode & 0o777).toBe(0o600);

  rmSync(mira.at('.copilot/hooks/sessionbook.json'));
  const health = (await mira.status()).hooks.map((hook: any) => hook.health);
  expect(health).toEqual([...Array(5).fill('silent'), 'missing']);

  await mira.succeed('leave');
  expect(settings()).toEqual(before);
  expect(existsSync(mira.at('.pi/agent/extensions')) || existsSync(mira.hookFolder)).toBe(false);
  expect(await mira.status()).toEqual({ schema: 1, joined: false });
});

test('settings that are not JSON are left alone, and the other agents get their hook', async () => {
  const [team, mira] = [new Team(), new Person('mira')];
  write(mira.home, '.codex/hooks.json', '{"hooks": ');
  expect(await mira.join(team.url)).toMatch(/^Hooks +Claude Code$/m);
  expect(mira.read('.codex/hooks.json')).toBe('{"hooks": ');
  expect((await mira.status()).hooks[1]).toMatchObject({ agent: 'codex', health: 'broken' });
});

test('every command finds the archive, and in a checkout `latest` is that project’s', async () => {
  const mira = await new Team().member('mira', '--project', 'till');
  mira.work(1, 'shop');
  mira.work(2, 'till');
  await mira.succeed('sync');
  mira.work(3, 'diary');
  mkdirSync(mira.at('code/shop/web'));
  const latestIn = (folder: string) => mira.run(['export', 'latest'], mira.at(`code/${folder}`));
  expect((await latestIn('shop/web')).stdout).toContain(wordOf(1, 1));
  expect((await latestIn('till')).stdout).toContain(wordOf(2, 1));
  expect((await latestIn('diary')).stderr).toContain("no session of this checkout's project, diary");
});

test('a hook keeps a session at once, which outlives its log, and commits nothing before it is quiet', async () => {
  const team = new Team();
  const mira = await team.member('mira');
  mira.work(1, 'shop');
  expect([mira.fireHook(), mira.fireHook(), mira.fireHook()]).toEqual(Array(3).fill('{}\n'));
  await eventually(async () => expect((await mira.status()).lastSyncAt).toBeDefined());
  const { waiting, hooks, watcherRunning } = await mira.status();
  expect(waiting).toMatchObject([{ id: idOf(1), project: 'shop' }]);
  expect(Date.parse(waiting[0].dueAt) - Date.now()).toBeGreaterThan(20 * 60_000);
  expect([hooks[0].health, watcherRunning]).toEqual(['working', true]);
  expect(mira.git('log', '--all', '-p') + team.history()).not.toContain(idOf(1));

  mira.deleteLog(1);
  await mira.succeed('sync');
  expect(team.history()).toContain(wordOf(1, 2));
});

test('a session is shared when it has gone quiet, with what its log gained after the only hook', async () => {
  const team = new Team({ sync: { quietMinutes: 0.1 } });
  const mira = await team.member('mira');
  mira.work(1, 'shop');
  mira.fireHook();
  await eventually(() => expect(mira.git('status', '--short', '-uall') + team.files()).toContain(idOf(1)));
  mira.work(1, 'shop', { turns: 3 });
  await eventually(() => expect(team.history()).toContain(wordOf(1, 3)));
});

test('a hook whose files are gone still succeeds, and status says what to do', async () => {
  const mira = await new Team().member('mira');
  rmSync(join(mira.hookFolder, 'hook.mjs'));
  expect(mira.fireHook()).toBe('{}\n');
  expect((await mira.status()).hooks).toMatchObject([
    { health: 'broken', advice: expect.stringContaining('join') },
  ]);
});
