// Whatever was imported before, the intact log gives the store of one import.
import { isDeepStrictEqual } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { omitParts } from '../../../src/ingest/redact/omit.ts';
import { AGENTS, DAMAGED_LINE, linesOf, wordsOf } from './agents.ts';
import { imported, TestArchive } from './archive.ts';

const runs = { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 15) };

const RULES = [{}, { words: ['Trim'] }, { patterns: ['.'] }, { words: ['printed', 'cat'] }];
const OMISSIONS = [{ omit: ['toolOutput'] }, { omit: ['reasoning', 'images'] }];

describe.each(AGENTS)('$agent', ({ fileOf, logOf }) => {
  const words = wordsOf(1, 3);
  const lines = linesOf(logOf(1, words));
  const copy = (length = lines.length, damaged: number[] = []) => ({
    [fileOf(1)]: lines
      .slice(0, length)
      .map((line, index) => (damaged.includes(index) ? DAMAGED_LINE : line))
      .join(''),
  });
  const line = fc.noBias(fc.nat(lines.length - 1));
  const imports = (rules: object[]) =>
    fc.array(
      fc.record({
        length: fc.oneof(line, fc.constant(lines.length)),
        damaged: fc.array(line, { maxLength: 2 }),
        redact: fc.constantFrom(...rules),
      }),
      { minLength: 1, maxLength: 4 },
    );

  test('prefixes, damaged copies and other rules leave no trace', async () => {
    const property = fc.asyncProperty(
      imports([...RULES, ...OMISSIONS]),
      fc.constantFrom(...RULES),
      async (earlier, last) => {
        const archive = new TestArchive();
        for (const { length, damaged, redact } of [
          ...earlier,
          { length: lines.length, damaged: [], redact: last },
        ]) {
          archive.redact = redact;
          await archive.import(copy(length, damaged));
        }
        expect(archive.files()).toEqual((await imported(copy(), last)).files());
      },
    );
    await fc.assert(property, runs);
  });

  test('`omit` adds none of its parts to the store, and erases none', async () => {
    const said = (archive: TestArchive) => new Set(archive.text().match(/(?:printed|About) wick\w+/g));
    const omit = ['toolOutput', 'reasoning'] as const;
    const fresh = (await imported(copy(), { omit })).session();
    const property = fc.asyncProperty(imports([{}]), async (earlier) => {
      const archive = new TestArchive();
      for (const { length, damaged } of earlier) await archive.import(copy(length, damaged));
      const before = said(archive);
      archive.redact = { omit };
      await archive.import(copy());
      expect(said(archive)).toEqual(before);
      expect(omitParts(archive.session(), omit)).toEqual(fresh);
    });
    await fc.assert(property, runs);
  });

  test('no prefix or damaged copy changes what the intact log stored', async () => {
    const archive = await imported(copy());
    const whole = archive.files();
    for (const index of lines.keys()) {
      for (const worse of [copy(index), copy(lines.length, [index])]) {
        await archive.import(worse);
        expect(archive.files(), `line ${index + 1}`).toEqual(whole);
      }
    }
  });

  test.each([[[]], [[5]]])(
    'a log that grows is stored as it stands, with lines %j damaged',
    async (damaged) => {
      const archive = new TestArchive();
      let atDamage;
      for (const index of lines.keys()) {
        await archive.import(copy(index + 1, damaged));
        const fresh = (await imported(copy(index + 1, damaged))).files();
        // A damaged line is no reason to write, until something more than bookkeeping follows it.
        if (damaged.includes(index)) atDamage = fresh;
        if (!isDeepStrictEqual(fresh, atDamage)) expect(archive.files(), `line ${index + 1}`).toEqual(fresh);
      }
    },
  );
});
