// What must hold for any agent's reader. Call `describeRobustness` with a small log that uses many features.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../../src/model/errors.ts';
import { sessionSchema, type Session } from '../../../src/model/session.ts';
import { discoverLogs, readGroup, type ReadResult } from '../../../src/ingest/readers/index.ts';
import { scratch } from '../../folders.ts';

export const toJsonl = (records: unknown[]) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Writes files by relative path, and returns their folder. */
export function writeFiles(files: Record<string, string | Uint8Array>, folder = scratch()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Discovers and reads a source as an import does, and checks each session against the schema. */
export function readSource(source: string): ReadResult {
  const all: ReadResult = { sessions: [], media: new Map(), problems: [] };
  for (const group of discoverLogs([source], new Map(), (problem) => all.problems.push(problem))) {
    const { sessions, media, problems } = readGroup(group);
    all.sessions.push(...sessions);
    all.problems.push(...problems);
    for (const [name, bytes] of media) all.media.set(name, bytes);
  }
  for (const session of all.sessions) sessionSchema.parse(JSON.parse(JSON.stringify(session)));
  return all;
}

/** Everything said and called, in order, with the numbers that links depend on. */
const outline = (session: Session | undefined) =>
  (session?.turns ?? []).flatMap((turn) =>
    turn.entries.flatMap((entry) => {
      if (entry.type === 'prompt') return [`t${turn.number} ${entry.text}`];
      if (entry.type !== 'step') return [];
      return entry.blocks.map((block) => {
        const content =
          block.type === 'call' ? `c${block.number} ${block.tool}` : 'text' in block && block.text;
        return `t${turn.number} s${entry.number} ${content}`;
      });
    }),
  );

/** The key path of every value inside a record. */
const pathsIn = (value: any): string[][] =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
    : [];

const awkwardValues = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    true,
    -1,
    0.5,
    1e308,
    '',
    '__proto__',
    'constructor',
    '\ud800',
    [null],
    {},
  ),
  fc.jsonValue({ maxDepth: 2 }),
);

/** The records of these JSON texts, with awkward values in some of their fields. */
export function mutationsOf(lines: string[]) {
  const places = lines.flatMap((line, index) => pathsIn(JSON.parse(line)).map((path) => ({ index, path })));
  const mutation = fc.tuple(fc.noBias(fc.nat(places.length - 1)), awkwardValues);
  return fc.array(mutation, { minLength: 1, maxLength: 30, size: 'max' }).map((mutations) => {
    const records = lines.map((line) => JSON.parse(line));
    for (const [place, value] of mutations) {
      const { index, path } = places[place]!;
      const owner = path.slice(0, -1).reduce((inner, key) => inner?.[key], records[index]);
      const isSettable = typeof owner === 'object' && owner && Object.hasOwn(owner, path.at(-1)!);
      if (isSettable) owner[path.at(-1)!] = structuredClone(value);
    }
    return records;
  });
}

export function describeRobustness(log: string, fileName: string) {
  const lines = log.trimEnd().split('\n');
  const runs = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

  describe(`any ${fileName}`, { timeout: runs.numRuns * 150 }, () => {
    const folder = scratch();
    const read = (content: string | Uint8Array): ReadResult => {
      try {
        return readSource(writeFiles({ [fileName]: content }, folder));
      } catch (error) {
        if (error instanceof UserError) return { sessions: [], media: new Map(), problems: [] };
        throw error;
      }
    };
    const expectSound = ({ sessions, problems }: ReadResult) => {
      expect(problems.filter(({ message }) => message.includes('reader failed'))).toEqual([]);
      for (const { turns } of sessions) {
        expect(turns.every(({ number }, index) => number > (turns[index - 1]?.number ?? 0))).toBe(true);
      }
    };

    it.each<[string, string, string | Uint8Array]>([
      ['a second reading', fileName, log],
      ['CRLF', fileName, log.replaceAll('\n', '\r\n')],
      ['a BOM', fileName, `\ufeff${log}`],
      ['blank lines', fileName, `\n${log.replaceAll('\n', '\n \n')}\n`],
      ['no final newline', fileName, log.trimEnd()],
      ['another name', 'saved copy.txt', log],
      ['spaces and accents in its folder', `Mes données (2)/${fileName}`, log],
      ['compression', `${fileName}.zst`, Buffer.concat(lines.map((line) => zstdCompressSync(`${line}\n`)))],
    ])('gives the same result with %s', (_, name, content) => {
      const clean = read(log);
      const variant = readSource(writeFiles({ [name]: content }));
      expect(outline(clean.sessions[0])).not.toEqual([]);
      expect(JSON.stringify(variant.sessions)).toBe(JSON.stringify(clean.sessions));
      expect(variant.problems).toEqual([]);
    });

    it.each([
      ['plain', Buffer.from(log)],
      ['compressed', Buffer.concat(lines.map((line) => zstdCompressSync(`${line}\n`)))],
    ])('gives a prefix of the session when cut at any byte, %s', async (_, bytes) => {
      const [whole] = read(bytes).sessions;
      await fc.assert(
        fc.property(fc.noBias(fc.nat(bytes.length)), (length) => {
          const { sessions, problems } = read(bytes.subarray(0, length));
          const part = outline(sessions.find(({ id }) => id === whole!.id));
          expect(part).toEqual(outline(whole).slice(0, part.length));
          expect(problems.filter(({ severity }) => severity === 'damage')).toEqual([]);
        }),
        runs,
      );
    });

    it('keeps the rest, marks the gap and names the line when one is garbled', () => {
      const middle = lines.length >> 1;
      const { sessions, problems } = read(lines.toSpliced(middle, 0, '{"type": oops').join('\n'));
      expect(outline(sessions[0])).toEqual(outline(read(log).sessions[0]));
      const entries = sessions.flatMap(({ turns }) => turns).flatMap((turn) => turn.entries);
      expect(entries.filter(({ type }) => type === 'gap')).toHaveLength(1);
      expect(problems).toMatchObject([{ severity: 'damage', line: middle + 1 }]);
    });

    it('survives any value in any field', async () => {
      await fc.assert(
        fc.property(mutationsOf(lines), (records) => expectSound(read(toJsonl(records)))),
        runs,
      );
    });

    it('survives lines that are lost, repeated or out of order', async () => {
      const anyLines = fc.array(fc.noBias(fc.constantFrom(...lines)), { maxLength: 60, size: 'max' });
      await fc.assert(
        fc.property(anyLines, (shuffled) => expectSound(read([lines[0], ...shuffled].join('\n')))),
        runs,
      );
    });
  });
}
