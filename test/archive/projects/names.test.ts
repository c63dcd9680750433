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

test.each<[string, Location[], string[]]>([
  ['a name in two cases', [{ repository: 'x/Shop' }, { cwd: '~/shop' }], ['shop', 'shop']],
  ['a subfolder of another session', [{ cwd: '~/shop/web' }, { cwd: '~/shop' }], ['shop', 'shop']],
  [
    'a subfolder of a root that git told',
    [{ cwd: '~/shop/web' }, { cwd: '~/shop/api', root: '~/shop' }],
    ['shop', 'shop'],
  ],
  [
    'a subfolder of the folder that is named like the remote',
    [{ cwd: '~/shop/web', repository: 'x/shop' }, { cwd: '~/shop/api' }],
    ['shop', 'shop'],
  ],
  [
    'a home or a folder of projects',
    [{ cwd: '~' }, { cwd: '~/code' }, { cwd: '~/code/shop' }],
    ['no-project', 'code', 'shop'],
  ],
  [
    'a folder that holds a repository',
    [{ cwd: '~/a' }, { cwd: '~/a/shop', root: '~/a/shop' }, { cwd: '~/a/blog' }],
    ['a', 'shop', 'blog'],
  ],
  [
    'a repository inside another',
    [
      { cwd: '~/shop', root: '~/shop' },
      { cwd: '~/shop/lib/x', root: '~/shop/lib' },
    ],
    ['shop', 'lib'],
  ],
  [
    'two owners’ repositories of one name',
    [
      { repository: 'h.example:acme/backend' },
      { repository: 'h.example:globex/backend' },
      { cwd: '~/acme/backend' },
    ],
    ['acme/backend', 'globex/backend', 'acme/backend'],
  ],
  [
    'one person’s two folders of one name',
    [{ cwd: '~/acme/backend' }, { cwd: '~/globex/backend' }],
    ['acme/backend', 'globex/backend'],
  ],
  [
    'two people’s folders of one name',
    [
      { cwd: '~/a/shop', person: 'A' },
      { cwd: '~/b/shop', person: 'B' },
    ],
    ['shop', 'shop'],
  ],
  [
    'the protocols of one remote',
    [
      'git@ssh.dev.azure.com:v3/org/team/shop',
      'https://org@dev.azure.com/org/team/_git/shop',
      'ssh://git@alias:22/org/team/shop.git',
    ].map((repository) => ({ repository })),
    ['shop', 'shop', 'shop'],
  ],
])('%s', (_, locations, expected) => {
  expect(names(locations)).toEqual(expected);
  expect(names(locations.toReversed())).toEqual(expected.toReversed());
});

test('excluding a name covers what lies below a folder of that name, with no other session to tell', () => {
  const { isAmong } = nameProjects([])({ cwd: '~/me/diary/2026' });
  const patterns = ['diary', 'me/diary', '~/me', 'dia', 'you/diary', '~/diary'];
  expect(patterns.filter((pattern) => isAmong([pattern]))).toEqual(['diary', 'me/diary', '~/me']);
});
