// Logs imported over what the first release made of them.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesBelow } from '../../cli.ts';
import { ROOT } from '../../folders.ts';
import { imported, TestArchive } from './archive.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');

function withStore(path: string) {
  const archive = new TestArchive();
  cpSync(path, archive.storeDir, { recursive: true });
  return archive;
}

test('the demo’s logs over a store of format 1 give the files of a fresh import', async () => {
  const [upgraded, fresh] = [
    withStore(join(import.meta.dirname, '../store/fixtures/format-1')),
    new TestArchive(),
  ];
  for (const person of readdirSync(join(ROOT, 'demo/logs')))
    for (const archive of [upgraded, fresh])
      await archive.import(filesBelow(join(ROOT, 'demo/logs', person)), person);
  expect(upgraded.files()).toMatchObject(fresh.files());
});

test('a Codex rewind that was stored as a second session joins its thread', async () => {
  const logs = filesBelow(join(FIXTURES, 'rewind/logs'));
  const upgraded = withStore(join(FIXTURES, 'rewind/content'));
  await upgraded.import();
  expect(upgraded.ids).toHaveLength(2);
  await upgraded.import(logs);
  expect(upgraded.ids).toHaveLength(1);
  expect(upgraded.files()).toEqual((await imported(logs)).files());
});
