// From two people's logs to the encrypted site that a third machine builds.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newPassphrase } from '../../src/site/encryption/passphrase.ts';
import { eventually, type Person, sayPrivate, Team } from '../archive/sync/team.ts';
import { COMMAND } from '../cli.ts';
import { scratch } from '../folders.ts';
import { buildEncrypted, readEncrypted } from '../site/encryption/encrypted.ts';
import { idOf, wordOf, write } from '../team.ts';

/** Kills a sync with all that it started, from within a git hook, when `condition` holds there. */
async function syncKilledIn(person: Person, hook: string, condition = 'true') {
  const path = `.git/hooks/${hook}`;
  write(
    person.clone,
    path,
    `#!/bin/sh\n${condition} || exit 0\nrm "$0"\nkill -KILL -"$(cat '${person.at('sync.pid')}')"\n`,
  );
  chmodSync(join(person.clone, path), 0o755);
  const sync = spawn(process.execPath, [COMMAND, 'sync'], {
    cwd: person.home,
    env: person.env,
    detached: true,
  });
  write(person.home, 'sync.pid', `${sync.pid}`);
  expect(await once(sync, 'exit')).toEqual([null, 'SIGKILL']);
}

/** Git then holds the lock of that ref. */
const whileWriting = (ref: string) => `[ "$1" = prepared ] && grep -q ${ref}`;

test('two people work at once, go offline and get killed, and the site holds what they chose', async () => {
  const team = new Team({ sync: { quietMinutes: 0 } });
  const people = await Promise.all([team.member('mira'), team.member('noor', '--project', 'till')]);
  const [mira, noor] = people;
  const together = (...args: string[]) => Promise.all(people.map((person) => person.run(args)));

  mira.work(1, 'shop', { withImage: true });
  mira.work(11, 'diary');
  mira.work(12, 'till');
  noor.work(2, 'till');
  noor.work(13, 'shop', { turns: 3 }, sayPrivate);
  expect(await together('sync')).toMatchObject([{ ok: true }, { ok: true }]);

  await team.offline(async () => {
    mira.work(3, 'shop');
    mira.work(14, 'shop');
    noor.work(2, 'till', { turns: 4 });
    noor.work(15, 'shop');
    expect(await together('sync')).toMatchObject([{ ok: false }, { ok: false }]);
    expect((await mira.status()).lastError.message).toContain('Could not reach');
    mira.deleteLog(3);
    mira.work(14, 'shop', { turns: 3 }, sayPrivate);
    await noor.succeed('remove', idOf(15));
  });

  await syncKilledIn(mira, 'pre-push');
  await syncKilledIn(noor, 'reference-transaction', whileWriting('refs/remotes/'));
  mira.work(4, 'shop');
  await syncKilledIn(mira, 'reference-transaction', whileWriting('refs/heads/'));
  noor.work(5, 'shop');
  await syncKilledIn(noor, 'post-index-change', '[ -z "$GIT_INDEX_FILE" ]');

  mira.work(6, 'shop');
  for (const person of people) person.fireHook();
  await eventually(() => expect([5, 6].filter((n) => !team.files().includes(idOf(n)))).toEqual([]));
  await Promise.all(people.map((person) => person.stopWatcher()));
  expect(await together('sync')).toMatchObject([{ ok: true }, { ok: true }]);
  for (const person of people) expect(person.git('status', '--short', '--untracked-files=no')).toBe('');

  const [third, passphrase] = [scratch(), newPassphrase()];
  team.lead.git('clone', '-q', '-b', 'main', team.url, third);
  buildEncrypted(third, passphrase, '--strict');
  const read = (path: string) => readEncrypted(third, passphrase, path);
  const { sessions } = JSON.parse(await read('sessions.json'));
  const chosen = { 1: 'mira', 2: 'noor', 3: 'mira', 4: 'mira', 5: 'noor', 6: 'mira' };
  expect(Object.fromEntries(sessions.map((each: any) => [parseInt(each.sourceId, 10), each.person]))).toEqual(
    chosen,
  );
  expect(await read(`sessions/${idOf(2)}/session.md`)).toContain(wordOf(2, 4));
  expect(team.history()).not.toMatch(/wick1\dx|diary|0000001[1-4]-/);
}, 400_000);
