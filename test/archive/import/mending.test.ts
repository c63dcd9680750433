// What happens to stored files between imports: git, editors, other releases and new rules.
import { cpSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inspectStored } from '../../../src/archive/catalog/inspect.ts';
import { settleConflict } from '../../../src/archive/import/mend.ts';
import { filesBelow, run, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { log, PNG, run as call, say, user } from '../../ingest/readers/claude-code/logs.ts';
import * as dsh from '../../ingest/readers/dsh/logs.ts';
import { idOf, logOf, wordOf, writeLog, writeSettings } from '../../team.ts';
import { imported, TestArchive } from './archive.ts';

const FILE = `sessions/_/${idOf(1)}.json`;
const logs = (turns = 2, withImage = false) => ({ '1.jsonl': logOf(1, { turns, withImage }) });

function edit({ storeDir }: TestArchive, change: (text: string) => string, file = FILE) {
  writeFileSync(join(storeDir, file), change(readFileSync(join(storeDir, file), 'utf8')));
}

/** As the first release wrote it: without seals, or the version of its readers. */
function unsealed(text: string) {
  const { session, turns } = JSON.parse(text);
  const header = JSON.stringify({ ...session, reading: undefined });
  return `{"format":1,"session":${header},"turns":[\n${turns.map((turn: object) => JSON.stringify(turn)).join(',\n')}\n]}\n`;
}

test('a name scrubbed from the first prompt of a file of format 1 does not return as another session', async () => {
  const chat = { 'a/session.v4.jsonl': dsh.log(dsh.chat(1, 'Write the offer for Zebulon today')) };
  const archive = await imported(chat);
  edit(archive, (text) => unsealed(text).replaceAll('Zebulon', 'NAME'), `sessions/_/${archive.ids[0]}.json`);
  await archive.import(chat);
  expect(archive.ids).toHaveLength(1);
  expect(archive.text()).not.toContain('Zebulon');
});

test('the masks of an earlier rule in a file of format 1 are no edit', async () => {
  const archive = await imported(logs(), { words: [wordOf(1, 1)] });
  edit(archive, unsealed);
  archive.redact = {};
  await archive.import(logs(3));
  expect(archive.files()).toEqual((await imported(logs(3))).files());
});

describe.each<[number, (text: string) => string]>([
  [1, unsealed],
  [2, String],
])('an edit by hand in format %i', (_, inFormat) => {
  test.each<[string, (text: string) => string, string]>([
    ['a name in a turn', (text) => text.replaceAll(wordOf(1, 1), 'NAME'), wordOf(1, 1)],
    [
      'a name in the header',
      (text) => text.replace('"cwd":"/srv/lamp"', '"cwd":"/srv/NAME"'),
      '"cwd":"/srv/lamp"',
    ],
    [
      'a deleted name',
      (text) => text.replaceAll(` ${wordOf(1, 1)} please`, '').replaceAll(wordOf(1, 1), ''),
      wordOf(1, 1),
    ],
    ['a deleted turn', (text) => text.replace(/^\{"number":1,.*\n/m, ''), wordOf(1, 1)],
  ])('to %s is noticed and kept, while the session grows', async (_, change, scrubbed) => {
    const archive = await imported(logs());
    edit(archive, (text) => change(inFormat(text)));
    for (const turns of [2, 3, 4]) {
      await archive.import(logs(turns));
      expect(archive.text()).not.toContain(scrubbed);
      expect(archive.text()).toContain(wordOf(1, turns));
      expect(archive.problems).toMatchObject([
        { severity: 'note', message: expect.stringMatching(/edited by hand.*redact\.words/) },
      ]);
    }
  });

  test('is not a formatter’s, or git’s line ends', async () => {
    const archive = await imported(logs());
    edit(archive, (text) => JSON.stringify(JSON.parse(inFormat(text)), null, 2).replaceAll('\n', '\r\n'));
    await archive.import(logs(3));
    expect(archive.files()).toEqual((await imported(logs(3))).files());
  });
});

describe('a git conflict', () => {
  const versions = async () =>
    (await Promise.all([2, 3].map((turns) => imported(logs(turns))))).map((each) => each.files()[FILE]!);

  test.each(['', '||||||| base\nanything\n'])('is mended without the log (%j)', async (base) => {
    const [ours, theirs] = await versions();
    const archive = await imported(logs(1));
    edit(archive, () => `<<<<<<< HEAD\n${ours}${base}=======\n${theirs}>>>>>>> other\n`);
    await archive.import();
    expect(archive.files()).toEqual((await imported(logs(3))).files());
  });

  test('can be settled from git’s versions', async () => {
    const archive = await imported(logs(1));
    const [shorter, longer] = await versions();
    settleConflict(archive.archive.workspace, FILE, [longer!, shorter!]);
    expect(archive.files()[FILE]).toBe(longer);
  });
});

test('a damaged file is reported, and its log moves it to where git does not look', async () => {
  const archive = await imported(logs());
  const whole = archive.files();
  edit(archive, (text) => `Oops ${text}`);
  writeFileSync(join(archive.storeDir, `${FILE}.damaged`), 'Oops from format 1');
  await archive.import();
  expect(archive.problems).toContainEqual(
    expect.objectContaining({ severity: 'damage', message: expect.stringContaining('not valid JSON') }),
  );
  await archive.import(logs());
  expect(archive.files()).toEqual(whole);
  const cached = Object.values(textsBelow(join(archive.folder, '.sessionbook')));
  expect(cached.filter((text) => text.startsWith('Oops'))).toHaveLength(2);
});

test.each<[string, (path: string) => void]>([
  ['missing', (path) => rmSync(path)],
  ['empty', (path) => writeFileSync(path, '')],
  ['an LFS pointer', (path) => writeFileSync(path, 'version https://git-lfs.github.com/spec/v1\n')],
])('an image that is %s fails --strict, and its unchanged log mends it', (_, spoil) => {
  const folder = scratch();
  writeLog(folder, 1, { withImage: true });
  succeed(folder, 'import', 'logs');
  const whole = filesBelow(join(folder, 'content'));
  spoil(
    join(
      folder,
      'content',
      Object.keys(whole).find((path) => path.startsWith('media'))!,
    ),
  );
  writeLog(folder, 2);
  expect(run(folder, 'import', 'logs/2.jsonl', '--strict')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('LFS pointer'),
  });
  succeed(folder, 'import', 'logs', '--strict');
  expect(filesBelow(join(folder, 'content'))).toMatchObject(whole);
});

describe('new rules', () => {
  test('reach every output at once, and the store only through scan --apply', () => {
    const folder = scratch();
    writeLog(folder, 1, { withImage: true });
    succeed(folder, 'import', 'logs');
    const stored = () => textsBelow(join(folder, 'content'));
    const before = stored();
    writeSettings(folder, { redact: { words: [wordOf(1, 1)], omit: ['toolOutput', 'images'] } });
    for (const _ of [1, 2]) expect(run(folder, 'build', '--no-search').stderr).toContain('scan --apply');
    expect(JSON.stringify(textsBelow(join(folder, 'dist')))).not.toContain(wordOf(1, 1));
    expect(stored()).toEqual(before);

    expect(succeed(folder, 'scan', '--apply')).toMatch(
      /Trim \[redacted[^]*To erase +toolOutput, images[^]*Rewrote +1 session/,
    );
    expect(JSON.stringify(stored())).not.toMatch(new RegExp(`${wordOf(1, 1)}|3 passed|media`));
    expect(run(folder, 'build', '--no-search').stderr).not.toContain('scan --apply');
  });

  test.each([{ words: ['Trim'] }, { patterns: ['.'] }])(
    '%j spares stored turns that the log has lost',
    async (redact) => {
      const archive = await imported(logs(3));
      const before = archive.files();
      archive.redact = redact;
      expect((await archive.import(logs(1))).behindRules).toEqual([FILE]);
      expect(archive.files()).toEqual(before);
    },
  );
});

test('a file with new times and the same content is not parsed again', async () => {
  const { archive, storeDir } = await imported(logs());
  utimesSync(join(storeDir, FILE), 1, 1);
  const { hash } = archive.families[0]!.members[0].copies[0]!;
  expect(inspectStored(archive.workspace, { file: FILE, known: hash })).toBeUndefined();
  expect(inspectStored(archive.workspace, { file: FILE, known: 'other' })).toMatchObject({
    record: { hash },
  });
});

test('a large session lies in parts, opens whole, grows and goes', async () => {
  const output = 'é and a line of output\n'.repeat(1_150_000);
  const lines = log([
    user('Look'),
    call('Bash', { command: 'cat big' }, output),
    say('Big'),
    user('Again'),
    say('No'),
  ]).split(/(?<=\n)/);
  const archive = await imported({ 'big.jsonl': lines.slice(0, -2).join('') });
  await archive.import({ 'big.jsonl': lines.join('') });
  const paths = Object.keys(filesBelow(archive.storeDir));
  const head = paths.find((path) => /^sessions.*\.json$/.test(path))!;
  expect(paths).toHaveLength(2 + JSON.parse(readFileSync(join(archive.storeDir, head), 'utf8')).parts.length);
  for (const path of paths) expect(statSync(join(archive.storeDir, path)).size).toBeLessThan(25 * 2 ** 20);

  const clone = new TestArchive();
  cpSync(archive.storeDir, clone.storeDir, { recursive: true });
  await clone.import();
  expect([...archive.problems, ...clone.problems]).toEqual([]);
  const [first, second] = clone.session().turns as any[];
  expect(first.entries[1].blocks[0].output.trim() === output.trim()).toBe(true);
  expect(second.entries[0].text).toBe('Again');
  await clone.remove(clone.ids[0]!);
  expect(Object.keys(clone.files()).filter((path) => path.startsWith('sessions'))).toEqual([]);
});

test('an image too large for a git host is left out, with a note', async () => {
  const data = Buffer.concat([Buffer.from(PNG, 'base64'), Buffer.alloc(25 * 2 ** 20)]).toString('base64');
  const archive = await imported({ '1.jsonl': logOf(1, { withImage: true }).replace(PNG, data) });
  expect(archive.problems).toMatchObject([{ severity: 'note', message: expect.stringContaining('24 MB') }]);
  expect(Object.keys(archive.files()).sort()).toEqual(['format.json', FILE]);
});
