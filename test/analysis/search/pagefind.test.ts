// Each test is one thing that the adapter assumes about Pagefind's internals. When one fails after an upgrade,
// mend src/analysis/search/pagefind/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test, vi } from 'vitest';
import { SegmentReader } from '../../../src/analysis/search/pagefind/read.ts';
import {
  headFile,
  PAGEFIND_VERSION,
  SCRIPT_FILE,
  WASM_FILE,
} from '../../../src/analysis/search/pagefind/segment.ts';
import { PAGEFIND_ENVIRONMENT } from '../../../src/analysis/search/pagefind/write.ts';
import { writeSegments } from '../../../src/archive/search-index/segments.ts';
import { namesIn } from '../../../src/system/files.ts';
import { readJson } from '../../cli.ts';
import { ROOT, scratch } from '../../folders.ts';
import { sourceOf } from './site.ts';

const folder = scratch();
const CHUNK_KEYS = Number(PAGEFIND_ENVIRONMENT.PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE);
const ODD_KEYS = ['run', 'running', 'runs', 'c++', 'x0', '0', '缓存', 'привет', '!', 'z'.repeat(48)];
const MANY = Array.from({ length: 3 * CHUNK_KEYS }, (_, number) => `item${number}`);

/** A cell for each key. */
const segment = (name: string, keys: string[]) => ({ name, keys, counts: keys.map(() => 1) });
const open = () => new SegmentReader(sourceOf(folder));

beforeAll(() =>
  writeSegments(
    folder,
    [segment('odd', [...ODD_KEYS, 'run']), segment('many', MANY), segment('empty', [])],
    () => {},
  ),
);

test('the installed version is exactly the one that the adapter was written for', () => {
  expect(readJson(ROOT, 'package.json').dependencies.pagefind).toBe(PAGEFIND_VERSION);
  expect(readJson(ROOT, 'node_modules/pagefind/package.json').version).toBe(PAGEFIND_VERSION);
});

test('the unstable setting still sets the size of a chunk', () => {
  expect(namesIn(folder).filter((name) => /^many-.*\.pf_index$/.test(name)).length).toBeGreaterThanOrEqual(3);
});

test('the WebAssembly and the chunks are gzipped, and the start-up files name the language', () => {
  const unzipped = (name: string) => gunzipSync(readFileSync(join(folder, name)));
  for (const name of [WASM_FILE, ...namesIn(folder).filter((each) => each.endsWith('.pf_index'))])
    expect(unzipped(name).toString('latin1', 0, 12), name).toBe('pagefind_dcd');
  expect(JSON.parse(unzipped(headFile('odd')).toString()).entry.languages).toHaveProperty('zz');
});

test('the script leaves the names that the prelude declares to it', () => {
  const script = readFileSync(join(folder, SCRIPT_FILE), 'utf8');
  expect(script.match(/\b(let|var|const|function) (fetch|setTimeout|useFetch)\b/g)).toHaveLength(3);
});

test('a position counts the keys fed, none of which is stemmed, split, dropped or taken for a prefix', async () => {
  const reader = open();
  expect(await reader.cellsWith('odd', 'run', false)).toEqual([0, ODD_KEYS.length]);
  for (const [cell, key] of [...ODD_KEYS.entries()].slice(1))
    expect(await reader.cellsWith('odd', key, false), key).toEqual([cell]);
  expect(await reader.cellsWith('odd', 'runningly', false)).toEqual([]);
  expect(await reader.cellsWith('empty', 'run', true)).toEqual([]);
});

test('a prefix finds every key, however many chunks they fill', async () => {
  expect(await open().cellsWith('many', 'ite', true)).toEqual([...MANY.keys()]);
});

test('segments that share the script answer side by side', async () => {
  const reader = open();
  const answers = [reader.cellsWith('odd', 'runs', false), reader.cellsWith('many', 'item7', false)];
  expect(await Promise.all(answers)).toEqual([[2], [7]]);
});

test('the script loads every file through the adapter, which sees a chunk fail', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const source = sourceOf(folder);
  const read = (path: string) =>
    path.endsWith('.pf_index') ? Promise.reject(new Error('offline')) : source.read(path);
  await expect(new SegmentReader({ ...source, read }).cellsWith('odd', 'run', false)).rejects.toThrow(
    'offline',
  );
});
