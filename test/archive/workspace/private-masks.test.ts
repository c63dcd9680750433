import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { redactLocation } from '../../../src/archive/projects/masked-names.ts';
import { openWorkspace, redactorOf } from '../../../src/archive/workspace/workspace.ts';
import { scratch } from '../../folders.ts';
import { write } from '../../team.ts';

afterEach(() => vi.unstubAllEnvs());

/** A person whose key is fixed, so that no two hashes are alike by chance. */
function workspaceOf(key: string, team: string) {
  const folder = scratch();
  vi.stubEnv('XDG_CONFIG_HOME', folder);
  write(folder, 'sessionbook/settings.yaml', 'redact: {words: [diary, globex]}');
  write(folder, 'sessionbook/key', key);
  write(folder, 'sessionbook.config.yaml', team);
  return openWorkspace({ storeDir: join(folder, 'content') });
}

test.each([
  ['diary', 2],
  ['globex-diary', 2],
  ['globex', 1],
])('two people who mask the folder %s give it %i different hashes', async (name, count) => {
  const hashes = new Set();
  for (const key of ['one', 'two']) {
    const redactor = redactorOf(await workspaceOf(key, 'redact: {words: [globex]}'));
    hashes.add(redactLocation(redactor, { cwd: `/srv/${name}` }).nameHashes!.cwd![0]);
  }
  expect(hashes.size).toBe(count);
});

test('ids and words that look like numbers stay as they were typed', async () => {
  const { settings } = await workspaceOf(
    'one',
    'exclude: {sessions: [019e7583, 00123456]}\nredact: {words: [007]}',
  );
  expect(settings.exclude.sessions).toEqual(['019e7583', '00123456']);
  expect(settings.redact.words).toContain('007');
});
