import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectAt } from '../../../src/archive/projects/project-at.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { readJson, succeed } from '../../cli.ts';
import { writeLog, writeSettings } from '../../team.ts';
import { machine } from './machine.ts';

test('a subfolder and a worktree belong to their repository, and a file has one name in all of them', () => {
  const { folder, at, git, repository, work, projects, stored } = machine();
  const password = randomBytes(6).toString('hex');
  repository('copy', `https://ann:${password}@example.com/acme/shop.git`);
  git('copy', 'commit', '--allow-empty', '-m', 'Start');
  git('copy', 'worktree', 'add', at('hotfix'));
  work(3, 'copy', {}, (log) => log.replaceAll('/src/flame', '/web/src/flame'));
  work(6, 'copy/web', {}, (log) => log.replaceAll(`${at('copy/web')}/src`, 'src'));
  work(9, 'hotfix/web');
  succeed(folder, 'import', 'home/.claude');
  expect(stored()).toContain('https://example.com/acme/shop.git');
  expect(stored()).not.toContain(password);

  // What git told outlasts the folders, also when a log grows.
  work(9, 'hotfix/web', { turns: 3 });
  for (const path of ['copy', 'hotfix']) rmSync(at(path), { recursive: true });
  succeed(folder, 'import', 'home/.claude');
  expect(projects()).toEqual({ 3: 'shop', 6: 'shop', 9: 'shop' });
  const { files, results } = JSON.parse(succeed(folder, 'search', 'file:web/src/flame0.ts', '--json'));
  expect(results).toHaveLength(3);
  expect(files.length).toBeLessThan(2);
  for (const { id } of results) {
    succeed(folder, 'export', id, '--output', `${id}.json`);
    expect(readJson(folder, `${id}.json`).session.journal.files).toMatchObject([
      { path: 'web/src/flame0.ts' },
    ]);
  }
});

test('to an agent, the namesake of a repository is another project', async () => {
  const { folder, at, repository } = machine();
  const workspace = await openWorkspace({ storeDir: join(folder, 'content') });
  const [acme, globex] = ['acme', 'globex'].map((owner) => {
    repository(`${owner}/backend`, `git@example.com:${owner}/backend.git`);
    return { cwd: '/srv/backend', repository: `https://example.com/${owner}/backend` };
  });
  expect(projectAt(at('globex/backend'), workspace, [acme!, globex!])).toBe('globex/backend');
  expect(projectAt(at('globex/backend'), workspace, [acme!])).toBe('globex/backend');
  expect(projectAt(at('acme/backend'), workspace, [acme!])).toBe('backend');
});

test.each(['before', 'after'])('two names that are masked %s the import stay two projects', (when) => {
  const { folder, projects, stored } = machine();
  ['/srv/acme', '/srv/globex', '/srv/acme/web'].forEach((cwd, index) => writeLog(folder, index + 1, { cwd }));
  const redact = { words: ['acme', 'globex'] };
  if (when === 'before') writeSettings(folder, { redact });
  succeed(folder, 'import', 'logs');
  if (when === 'before') expect(stored()).not.toMatch(/acme|globex/);
  writeSettings(folder, { redact });
  const named = projects();
  expect(named[3]).toBe(named[1]);
  expect([named[1], named[2]].sort()).toEqual([
    expect.stringMatching(/^\[redacted.*]$/),
    expect.stringMatching(/] \(2\)$/),
  ]);
  writeSettings(folder, { redact, exclude: { projects: ['acme'] } });
  expect(Object.keys(projects())).toEqual(['2']);
});
