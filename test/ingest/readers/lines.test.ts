import { statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { constants, zstdCompressSync } from 'node:zlib';
import { afterEach, describe, expect, it } from 'vitest';
import { toLogFile } from '../../../src/ingest/readers/files.ts';
import { decodeArguments } from '../../../src/ingest/readers/json.ts';
import { LIMITS } from '../../../src/ingest/readers/limits.ts';
import { readLines } from '../../../src/ingest/readers/lines.ts';
import { writeFiles } from './robustness.ts';

const pathOf = (content: string | Uint8Array) => join(writeFiles({ log: content }), 'log');
const read = (path: string) =>
  Array.from(readLines(toLogFile(path, statSync(path))), (line) =>
    'damage' in line ? line.damage : line.record,
  );
const linesOf = (content: string | Uint8Array) => read(pathOf(content));
const frame = (text: string | Buffer) =>
  zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });

it('splits on LF only, also across the pieces it reads', () => {
  const records = [{ a: 'x\u2028y' }, { a: '中'.repeat(900_000) }, { a: 1 }];
  expect(linesOf(records.map((record) => JSON.stringify(record)).join('\n'))).toEqual(records);
});

it('names a line that is no object, but not an unfinished last one', () => {
  expect(linesOf('[1]\n{"a":1}\n{"a":')).toEqual(['The line is not a JSON object', { a: 1 }]);
});

it('replaces lone surrogates, and leaves pairs and escaped backslashes', () => {
  expect(linesOf(String.raw`{"\udc00":"\ud83d \uD83D\uDE00 \\ud800 \\\ud800"}`)).toEqual([
    { '\ufffd': '\ufffd 😀 \\ud800 \\\ufffd' },
  ]);
});

it('turns what is nested too deeply into text, in a line and in arguments', () => {
  const json = `{"a":${'['.repeat(50_000)}"kept]"${']'.repeat(50_000)},"b":1}`;
  for (const value of [linesOf(json)[0], decodeArguments(json)] as any[]) {
    expect(value.b).toBe(1);
    expect(value.a.flat(Infinity)).toEqual([expect.stringContaining('["kept]"]')]);
    expect(structuredClone(value)).toEqual(value);
  }
});

describe('Zstandard', () => {
  it('reads every frame, wherever the frames cut the text', () => {
    const bytes = Buffer.from(`{"a":"${'中'.repeat(3000)}"}\n{"b":2}\n`);
    const metadata = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 7]);
    const frames = [metadata, frame(bytes.subarray(0, 1024)), frame(''), frame(bytes.subarray(1024))];
    expect(linesOf(Buffer.concat(frames))).toEqual([{ a: '中'.repeat(3000) }, { b: 2 }]);
  });

  it.each([
    ['its checksum', (bytes: Buffer) => bytes.fill(0, bytes.length - 4)],
    ['its magic number', (bytes: Buffer) => bytes.fill(0, 0, 4)],
    ['its end, with more written later', (bytes: Buffer) => bytes.subarray(0, -8)],
  ])('goes on after a frame that has lost %s', (_, harm) => {
    const frames = [frame('{"a":1}\n'), harm(frame('{"a":2}\n')), frame('{"a":3}\n')];
    expect(linesOf(Buffer.concat(frames))).toEqual([{ a: 1 }, 'A compressed frame is damaged', { a: 3 }]);
  });

  it('keeps the finished blocks of one large torn frame', () => {
    const text = Array.from({ length: 40_000 }, (_, n) => `{"n":${n}}\n`).join('');
    const lines = linesOf(frame(text).subarray(0, -10));
    expect(lines.length).toBeGreaterThan(20_000);
    expect(lines.at(-1)).toEqual({ n: lines.length - 1 });
  });
});

describe('limits', () => {
  const original = { ...LIMITS };
  afterEach(() => void Object.assign(LIMITS, original));
  const line = `{"a":"${'x'.repeat(40_000)}"}\n`;

  it('skips a line that is too long, and reads on', () => {
    LIMITS.line = 20_000;
    expect(linesOf(`${line}{"b":1}\n`)).toEqual([expect.stringContaining('The line is larger'), { b: 1 }]);
  });

  it('refuses a log that is too large without reading it', () => {
    const path = pathOf('{}\n');
    truncateSync(path, LIMITS.log + 1);
    expect(read(path)).toEqual(['Reading stopped because the log is larger than the limit of 1024 MB']);
  });

  it.each([
    [{ unpacked: 1000 }, frame(line), 'a decompressed frame is larger'],
    [{ log: 50_000 }, Buffer.concat([frame(line), frame(line)]), 'the decompressed log is larger'],
    [{ frames: 2 }, Buffer.concat(Array(3).fill(frame(''))), 'more than 2 frames'],
    [{ lines: 5 }, '\n'.repeat(9), 'more than 5 lines'],
    [{ damagedLines: 2 }, 'x\n'.repeat(9), 'more than 2 lines are damaged'],
  ])('stops at %j', (limit, content, cause) => {
    Object.assign(LIMITS, limit);
    expect(linesOf(content).at(-1)).toContain(cause);
  });
});
