import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { labelSession } from '../../../src/archive/import/label.ts';
import { imported } from './archive.ts';

const logWith = (...prompts: string[]) => ({
  'a.jsonl': prompts
    .map((content, at) => {
      const place = {
        uuid: `u${at}`,
        parentUuid: at ? `u${at - 1}` : null,
        sessionId: 'abcdef01',
        cwd: '/shop',
      };
      const timestamp = `2026-03-14T09:0${at}:00Z`;
      return `${JSON.stringify({ type: 'user', ...place, timestamp, message: { role: 'user', content } })}\n`;
    })
    .join(''),
});

async function labelled(request) {
  const store = await imported(logWith('Fix the cart total'));
  const label = async (wanted) => {
    labelSession(store.archive, 'latest', wanted);
    await store.import();
  };
  await label(request);
  return { store, label };
}

it('keeps a title and tags as the log grows, until they are taken off', async () => {
  const { store, label } = await labelled({ title: ' Cart\ntotal ', tag: ['#Bug, checkout'] });
  await store.import(logWith('Fix the cart total', 'Thanks'));
  expect(store.session()).toMatchObject({ title: 'Cart total', tags: ['bug', 'checkout'] });
  await label({ title: '', untag: ['BUG'] });
  expect(store.session()).toMatchObject({ title: 'Fix the cart total', tags: ['checkout'] });
});

it('writes nothing for a repeat or a mistake', async () => {
  const { store, label } = await labelled({ tag: ['bug'] });
  const before = store.text();
  await label({ tag: ['bug'] });
  await expect(label({ untag: ['bgu'] })).rejects.toThrow('Its tags: bug.');
  await expect(label({ tag: [' '] })).rejects.toThrow('cannot be empty');
  expect(store.text()).toBe(before);
});

it('merges two people’s changes through git', async () => {
  const { store, label } = await labelled({ title: 'First', tag: ['bug'] });
  const env = { PATH: process.env.PATH, HOME: store.folder };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: store.storeDir,
      env,
      stdio: 'pipe',
    });
  const commit = () => [git('add', '.'), git('commit', '-m', 'Label')];
  git('init', '-b', 'one');
  commit();
  git('branch', 'two');
  await label({ title: 'Second', tag: ['cart'] });
  commit();
  git('switch', 'two');
  await label({ title: 'Third', untag: ['bug'] });
  commit();
  git('merge', '--no-edit', 'one');
  await store.import();
  expect(store.session()).toMatchObject({ title: 'Third', tags: ['cart'] });
});

it('masks a secret at once, and a word that a later rule names', async () => {
  const token = `ghp_${crypto.randomUUID().replaceAll('-', '')}AbCd`;
  const { store } = await labelled({ title: `Zebrafish ${token}`, tag: [token] });
  expect(store.text().toLowerCase()).not.toContain(token.toLowerCase());
  store.redact = { words: ['Zebrafish'] };
  expect((await store.import()).behindRules).toHaveLength(1);
  expect(store.session().title).not.toContain('Zebrafish');
  await store.applyRules();
  expect(store.text()).not.toContain('Zebrafish');
});

it('goes with its session', async () => {
  const { store } = await labelled({ title: 'Zebrafish' });
  await store.remove(store.ids[0]);
  expect(store.text()).not.toMatch(/Zebrafish|labels/);
});

it('names a damaged file, and keeps the rest', async () => {
  const { store } = await labelled({ tag: ['bug'] });
  writeFileSync(join(store.storeDir, 'labels', `${store.ids[0]}.0.json`), '{');
  await store.import();
  expect(store.problems).toMatchObject([{ severity: 'damage' }]);
  expect(store.session().tags).toEqual(['bug']);
});
