import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { deriveKey } from '../../../src/site/encryption/cipher.ts';
import { PART_BYTES } from '../../../src/site/encryption/pack.ts';
import { newPassphrase, PASSPHRASE_VARIABLE } from '../../../src/site/encryption/passphrase.ts';
import { Sealer } from '../../../src/site/encryption/seal.ts';
import { filesBelow, readJson, run, serve, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, logOf, sourceIdOf, wordOf, write, writeLog, writeSettings } from '../../team.ts';
import { buildEncrypted, openEncrypted, readEncrypted, storedFile } from './encrypted.ts';

const PASSPHRASE = newPassphrase();
const built = scratch();
const siteOf = (folder: string) => textsBelow(join(folder, 'dist'));
let plain: Record<string, Buffer>;

function copy(part = '') {
  const folder = scratch();
  cpSync(join(built, part), join(folder, part), { recursive: true });
  return folder;
}

function changedBetween(before: Record<string, string>, after: Record<string, string>) {
  return Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
}

beforeAll(() => {
  for (const n of [1, 2]) writeLog(built, n, { cwd: '/srv/skunkworks', withImage: true });
  // Two conversations with one guessable id: the second's archive id is made from its first words.
  for (const n of [3, 4])
    write(built, `logs/${n}/main.jsonl`, logOf(n).replaceAll(`"${sourceIdOf(n)}"`, '"main"'));
  write(built, 'content/notes/merger.md', '---\ntitle: Merger\n---\n\nSign on Friday.\n');
  succeed(built, 'import', 'logs/3', '--as', 'demo-one');
  succeed(built, 'build', 'logs', '--as', 'demo-one');
  plain = filesBelow(join(built, 'dist'));
  buildEncrypted(built, PASSPHRASE);
});

test('every file of the plain site comes out again', async () => {
  const open = await openEncrypted(built, PASSPHRASE);
  for (const [path, content] of Object.entries(plain).filter(([name]) => !name.startsWith('.'))) {
    const file = await open(path);
    const bytes = Buffer.from(await file.read(0, file.size));
    // Pages gain a script and a menu.
    if (path.endsWith('.html'))
      expect(bytes.toString(), path).toContain(/<title>.*?</.exec(content.toString())![0]);
    else expect(bytes.equals(content), path).toBe(true);
  }
});

test('no name or byte is left that tells of the content, or of the key', async () => {
  const site = siteOf(built);
  const media = Object.keys(plain).filter((path) => path.startsWith('media/'));
  const versions = Object.values(JSON.parse(plain['.sessionbook.json']!.toString()).pieces).map(
    ([key]: any) => key,
  );
  const telling = [
    'skunkworks',
    'merger',
    'Friday',
    'demo-one',
    'flame1',
    wordOf(1, 1),
    media[0]!.slice(6, 20),
  ];
  const everything = Object.entries(site).join();
  expect([...telling, ...versions].filter((text) => text.length > 5 && everything.includes(text))).toEqual(
    [],
  );

  const ids = (paths: string[]) =>
    new Set(paths.flatMap((path) => /^sessions\/(.+?)\//.exec(path)?.[1] ?? [])).size;
  expect([ids(Object.keys(plain)), ids(Object.keys(site))]).toEqual([4, 3]);

  const key = Buffer.from(await deriveKey(PASSPHRASE, readJson(built, 'dist/lock.json').salt));
  const secrets = [PASSPHRASE, key, key.toString('hex'), key.toString('base64').slice(0, 40)];
  const kept = Object.entries(filesBelow(built));
  expect(
    kept.filter(([, bytes]) => secrets.some((secret) => bytes.includes(secret))).map(([path]) => path),
  ).toEqual([]);
});

test('a fresh checkout gives the same bytes, and a changed session rewrites no other', async () => {
  const fresh = copy('content');
  buildEncrypted(fresh, PASSPHRASE);
  const before = siteOf(fresh);
  expect(changedBetween(siteOf(built), before)).toEqual([]);
  expect(buildEncrypted(fresh, PASSPHRASE)).toContain('already up to date');

  const packs = await Promise.all(
    [1, 2].map((n) => storedFile(fresh, PASSPHRASE, `sessions/${idOf(n)}/first.pack`)),
  );
  const written = packs.map((file) => statSync(file).mtimeMs);
  writeLog(fresh, 2, { cwd: '/srv/skunkworks', withImage: true, turns: 3 });
  buildEncrypted(fresh, PASSPHRASE, 'logs');
  expect(packs.map((file, index) => statSync(file).mtimeMs === written[index])).toEqual([true, false]);
});

test('a new passphrase leaves nothing that the old one opens', async () => {
  const [folder, next] = [copy(), newPassphrase()];
  buildEncrypted(folder, next);
  const old = siteOf(built);
  expect(Object.keys(siteOf(folder)).filter((path) => path.startsWith('data/') && path in old)).toEqual([]);
  expect(await readEncrypted(folder, next, `sessions/${idOf(1)}/session.md`)).toContain(wordOf(1, 2));
});

test.each([
  ['', 'SESSIONBOOK_PASSPHRASE is not set'],
  ['password123', 'too weak'],
])('with `encrypt: true` and the passphrase %j, nothing is published', (passphrase, message) => {
  const folder = copy('content');
  writeSettings(folder, { encrypt: true });
  vi.stubEnv(PASSPHRASE_VARIABLE, passphrase);
  const { status, stderr } = run(folder, 'build');
  vi.unstubAllEnvs();
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(existsSync(join(folder, 'dist/index.html'))).toBe(false);
});

test('serve previews new logs without putting plain text into the encrypted site', async () => {
  const folder = copy();
  writeLog(folder, 5);
  const server = await serve(folder, 'logs/5.jsonl', '--no-search');
  const listed = await fetch(`${server.url}llms.txt`)
    .then((response) => response.text())
    .finally(server.stop);
  expect(listed).toContain(idOf(5));
  expect(changedBetween(siteOf(built), siteOf(folder))).toEqual([]);
});

test('any range of a session that spans several parts can be read', async () => {
  const folder = scratch();
  write(folder, 'dist/lock.json', readFileSync(join(built, 'dist/lock.json'), 'utf8'));
  const key = await deriveKey(PASSPHRASE, readJson(folder, 'dist/lock.json').salt);
  const [data, text] = [randomBytes(2 * PART_BYTES + 99), '\uFEFF商店 "😀"\\\n\u2028'.repeat(100_000)];
  await new Sealer({ key, stagingDir: join(folder, 'dist') }).stagePack('sessions/long/', [
    { path: 'session.json', content: data },
    { path: 'session.md', content: text },
    { path: 'index.html', content: 'page' },
  ]);
  const file = await (await openEncrypted(folder, PASSPHRASE))('sessions/long/session.json');
  const edges = [0, PART_BYTES - 5, PART_BYTES - 4, 2 * PART_BYTES - 4, data.length];
  for (const [index, start] of edges.entries())
    for (const end of edges.slice(index + 1))
      expect(data.subarray(start, end).equals(await file.read(start, end))).toBe(true);
  expect((await readEncrypted(folder, PASSPHRASE, 'sessions/long/session.md')) === text).toBe(true);
});
