import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addFields, parseTable, tablesWith } from '../../../src/analysis/search/common-keys.ts';
import { FIELDS } from '../../../src/analysis/search/format.ts';
import { hasBit, RUN_ROWS, runFiles, runLayout } from '../../../src/analysis/search/runs.ts';
import { Postings } from '../../../src/archive/search-index/postings.ts';

test('every key is listed with exactly its records and fields, in the table or else in a segment', () => {
  const RECORDS = 1200;
  // Key n is in every nth record, so the gaps go from 1 to far past what one entry holds.
  const numbers = [...Array.from({ length: 300 }, (_, at) => at + 1), 399, 510, 511, 1199];
  const fieldsAt = (number: number, record: number) =>
    record % number === 0 ? ((record + number) % 255) + 1 : 0;
  const words = [
    ...numbers.map((number) => ({ key: `词${number}`, number })),
    ...Array.from({ length: 40 }, (_, at) => ({ key: `all${at}`, number: 1 })),
  ];
  const postings = new Postings();
  for (let record = 0; record < RECORDS; record++) {
    const here = words.filter(({ number }) => fieldsAt(number, record));
    postings.add({
      keys: here.map(({ key }) => key).join(' '),
      fields: Uint8Array.from(here, ({ number }) => fieldsAt(number, record)),
    });
  }
  const tables = [...postings.tables()];
  const firsts = tables.map(({ first }) => first);
  const [segment] = postings.segments();
  const cells = segment!.counts.flatMap((count, cell) => Array<number>(count).fill(cell));
  expect([tables.length > 1, cells.length > 0]).toEqual([true, true]);

  for (const { key, number } of words) {
    const fields = new Uint8Array(RECORDS);
    if (
      !tablesWith(firsts, key, false).some((at) =>
        addFields(parseTable(tables[at]!.bytes), key, false, fields),
      )
    )
      for (const cell of cells.filter((_, at) => segment!.keys[at] === key))
        fields[Math.floor(cell / FIELDS.length)]! |= 1 << (cell % FIELDS.length);
    expect(fields.join(), key).toBe(fields.map((_, record) => fieldsAt(number, record)).join());
  }
  expect(tablesWith(firsts, 'all', true).length).toBeGreaterThan(1);
});

test('a row of the run table has the bit of each record', async () => {
  const signatures = Array.from({ length: 21 }, (_, record) =>
    Uint8Array.from({ length: RUN_ROWS / 8 }, (__, at) => Math.imul(at * 31 + record, 0x9e3779b1) >>> 24),
  );
  const files = [...runFiles(signatures)];
  const { rowBytes, rowsPerFile } = runLayout(signatures.length);
  await fc.assert(
    fc.property(fc.nat(RUN_ROWS - 1), fc.nat(signatures.length - 1), (row, record) => {
      const bits = files[Math.floor(row / rowsPerFile)]!.subarray((row % rowsPerFile) * rowBytes);
      return hasBit(bits, record) === hasBit(signatures[record]!, row);
    }),
    { seed: 7, numRuns: 1000 },
  );
});
