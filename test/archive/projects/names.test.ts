import { expect, test } from 'vitest';
import type { Location } from '../../../src/archive/projects/location.ts';
import { nameProjects } from '../../../src/archive/projects/names.ts';

const names = (places: Location[], renames = {}) =>
  places.map(nameProjects(places, renames)).map(({ name }) => name);

test('checkouts on Windows and POSIX, and their worktrees, are one project', () => {
  const folders = ['~/code/shop', 'D:\\Work\\Shop\\', '/srv/shop/.claude/worktrees/fix-cart'];
  expect(names(folders.map((cwd) => ({ cwd })))).toEqual(['shop', 'shop', 'shop']);
});

test('a logged remote names the project, also for agents that log only the folder', () => {
  const places = [
    { cwd: '~/web', repository: 'git@example.com:acme/shop.git' },
    { cwd: '~/other', repository: 'https://example.com/acme/shop/' },
    { cwd: 'C:\\src\\web' },
  ];
  expect(names(places)).toEqual(['shop', 'shop', 'shop']);
});

test('a folder name that two repositories use teaches nothing', () => {
  const places = [
    { cwd: '/a/app', repository: 'x/shop' },
    { cwd: '/b/app', repository: 'x/blog' },
    { cwd: '/c/app' },
  ];
  expect(names(places)).toEqual(['shop', 'blog', 'app']);
});

test('settings rename and join by name or by folder', () => {
  const places = [{ cwd: '~/shop-api' }, { cwd: '~\\clients\\acme\\web' }, { cwd: '~/clients/acme2' }, {}];
  expect(names(places, { Shop: ['shop-api', '~/clients/acme'] })).toEqual([
    'Shop',
    'Shop',
    'acme2',
    'no-project',
  ]);
});

test('a renamed project is still excluded by either name', () => {
  const { isAmong } = nameProjects([], { Shop: ['shop-api'] })({ cwd: '/srv/shop-api' });
  expect(['shop', 'SHOP-API', 'api'].map((name) => isAmong([name]))).toEqual([true, true, false]);
});
