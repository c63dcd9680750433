import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCache } from '../../../src/archive/workspace/cache.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { scratch } from '../../folders.ts';

async function filled() {
  const workspace = await openWorkspace({ storeDir: join(scratch(), 'content') });
  const open = (validFor = 'rules') => openCache<object>(workspace, 'rows', validFor);
  const cache = open();
  for (const name of ['kept', 'replaced', 'deleted']) cache.entries.set(name, { text: `${name}\n灯` });
  cache.save();
  return { open, file: join(workspace.cacheDir, 'rows.json') };
}

test('a save keeps the old rows beside the new, and nothing of those that went', async () => {
  const { open, file } = await filled();
  const cache = open();
  cache.entries.set('replaced', { text: 'new' }).set('added', {}).delete('deleted');
  cache.save();
  expect([...open().entries]).toEqual([
    ['kept', { text: 'kept\n灯' }],
    ['replaced', { text: 'new' }],
    ['added', {}],
  ]);
  expect(readFileSync(file, 'utf8')).not.toContain('deleted');
});

test('a cache is empty if it was made for something else, or is cut short anywhere', async () => {
  const { open, file } = await filled();
  expect(open('other rules').entries.size).toBe(0);
  const bytes = readFileSync(file);
  for (let length = 0; length < bytes.length; length++) {
    writeFileSync(file, bytes.subarray(0, length));
    expect(open().entries.size).toBe(0);
  }
});
