import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planWindows } from '../../../src/analysis/export/windows.ts';

/** Each turn is given as the lengths of its steps. */
function documentOf(turns: number[][]) {
  const lines: string[] = [];
  const index = turns.map((steps, at) => {
    const first = lines.push(`## Turn ${at + 1}`);
    for (const length of steps) lines.push('', '### Step', ...Array(length).fill('text'));
    return { turn: at + 1, first, last: lines.push('') - 1 };
  });
  return { text: lines.join('\n'), index, lines };
}

test('windows keep to both limits, and hold each line of each turn once', async () => {
  const turns = fc.array(fc.array(fc.nat(60), { maxLength: 6 }), { maxLength: 12 });
  const limits = fc.record({
    turns: fc.integer({ min: 1, max: 5 }),
    lines: fc.integer({ min: 1, max: 150 }),
  });
  await fc.assert(
    fc.property(turns, limits, (shape, most) => {
      const document = documentOf(shape);
      const windows = planWindows(document, most);
      const tooLong = windows.filter((w) => w.turns.length > most.turns || w.last - w.first >= most.lines);
      expect(tooLong).toEqual([]);
      const read = windows.flatMap(({ first, last }) => document.lines.slice(first - 1, last));
      expect(read.filter(Boolean)).toEqual(document.lines.filter(Boolean));
    }),
    { seed: 3 },
  );
});

test('only a turn that is too long by itself is cut, and before a step', () => {
  const document = documentOf([[50], [50], [70, 70, 70], [5]]);
  const windows = planWindows(document, { turns: 8, lines: 100 });
  expect(windows.map(({ turns, first }) => [turns, document.lines[first - 1]])).toEqual([
    [[1], '## Turn 1'],
    [[2], '## Turn 2'],
    [[3], '## Turn 3'],
    [[3], '### Step'],
    [[3, 4], '### Step'],
  ]);
});
