import { execFileSync } from 'node:child_process';
import { appendFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { UserError } from '../../../src/model/errors.ts';
import { readBytes, sideFile, toLogFile } from '../../../src/ingest/readers/files.ts';
import { discoverLogs, localSources, READERS } from '../../../src/ingest/readers/index.ts';
import { ROOT } from '../../folders.ts';
import { chat, log } from './dsh/logs.ts';
import { readSource, writeFiles } from './robustness.ts';

const session = (id: string) => log(chat(1, 'Go'), { id });
const idsIn = (source: string) => readSource(source).sessions.map(({ sourceId }) => sourceId);
const ignore = () => {};

it('tells what to do about a source that is missing or holds no logs', () => {
  const folder = writeFiles({ 'package.json': '{"name":"x"}' });
  expect(() => readSource(join(folder, 'gone'))).toThrow(/gone does not exist\. Check the path/);
  expect(() => readSource(folder)).toThrow(UserError);
  expect(() => readSource(join(folder, 'package.json'))).toThrow(/one JSON object on each line/);
  expect(discoverLogs([], new Map(), ignore, [folder])).toEqual([]);
});

it('finds the homes that exist', () => {
  const HOME = writeFiles({ '.codex/x': '', 'moved/x': '' });
  expect(localSources({ HOME, DSH_HOME: '~/moved' })).toEqual([join(HOME, 'moved'), join(HOME, '.codex')]);
});

it('looks only where logs belong', () => {
  const skipped = ['node_modules/a', '.git/a', 'site/a', '.env', '.dsh/cache/a'];
  const files = Object.fromEntries([...skipped, '.dsh/sessions/a'].map((name) => [name, session(name)]));
  expect(idsIn(writeFiles({ ...files, 'site/.sessionbook.json': '{}' }))).toEqual(['.dsh/sessions/a']);
});

it('reports a file that looks like a log but cannot be read as one', () => {
  const files = {
    a: session('a'),
    'b.jsonl': Buffer.from(session('b'), 'utf16le'),
    'c.jsonl': '{}\n',
    'd.txt': 'x\n',
  };
  expect(readSource(writeFiles(files)).problems).toMatchObject([
    { severity: 'damage', line: 1, message: expect.stringContaining('UTF-8') },
    { severity: 'note', file: expect.stringContaining('c.jsonl') },
  ]);
});

it('looks into a file again only when it has changed', () => {
  const folder = writeFiles({ a: session('a'), b: session('b') });
  const first = new Map();
  const groups = discoverLogs([folder, join(folder, 'a')], first, ignore);
  const memo = new Map<string, any>(JSON.parse(JSON.stringify([...first])));
  const identify = vi.spyOn(READERS[0]!, 'identify');
  expect(discoverLogs([folder], memo, ignore)).toEqual(groups);
  appendFileSync(join(folder, 'b'), '\n');
  discoverLogs([folder], memo, ignore);
  expect(identify).toHaveBeenCalledTimes(1);
  identify.mockRestore();
});

it('reads the demo, whose logs are by three agents, without a problem', () => {
  const { sessions, problems } = readSource(join(ROOT, 'demo/logs'));
  expect(problems).toEqual([]);
  expect(new Set(sessions.map(({ agent }) => agent)).size).toBe(3);
  expect(sessions.filter(({ unknown, turns }) => unknown || turns.length === 0)).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('links and special files', () => {
  it('end, and give each log once', () => {
    const folder = writeFiles({ 'logs/a': session('a') });
    const links = {
      'logs/up': '..',
      self: 'self',
      dangling: 'gone',
      again: 'logs/a',
      'zero.jsonl': '/dev/zero',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
    execFileSync('mkfifo', [join(folder, 'pipe.jsonl')]);
    expect(idsIn(folder)).toEqual(['a']);
  });

  it('never lead a side file out of its folder', () => {
    const folder = writeFiles({ log: '', 'side/a': 'kept', 'outside/secret': 'x' });
    symlinkSync('../outside/secret', join(folder, 'side/link'));
    symlinkSync('outside', join(folder, 'linked'));
    const file = toLogFile(join(folder, 'log'), statSync(join(folder, 'log')));
    expect(readBytes(sideFile(file, 'side', 'a'))?.toString()).toBe('kept');
    for (const name of ['link', '../outside/secret', join(folder, 'outside/secret'), '.', 'a\0']) {
      expect(sideFile(file, 'side', name)).toBeUndefined();
    }
    expect(sideFile(file, 'linked', 'secret')).toBeUndefined();
  });
});

describe('a bad ZIP', () => {
  const declaring = (size: number) => {
    const zip = Buffer.from(zipSync({ 'session.jsonl': Buffer.from(session('z')) }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };

  it.each([
    ['is cut short', declaring(1).subarray(0, 60), 'The ZIP was skipped'],
    ['understates a size', declaring(10), 'damaged or encrypted'],
    ['holds too large a file', declaring(2 ** 29 + 1), 'the unpacked file is larger'],
    ['holds too much', declaring(2 ** 31 + 1), 'its content is larger'],
  ])('that %s is reported, and stops nothing else', (_, zip, cause) => {
    const { sessions, problems } = readSource(writeFiles({ 'dsh-session.zip': zip, a: session('a') }));
    expect(sessions).toHaveLength(1);
    expect(problems).toMatchObject([{ severity: 'damage', message: expect.stringContaining(cause) }]);
  });
});
