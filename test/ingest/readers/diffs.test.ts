import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { countLines } from '../../../src/model/changes.ts';
import { diffHunks, parsePatch } from '../../../src/ingest/readers/diffs.ts';

it('gives numbered hunks that turn the old text into the new', async () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', '', '+d'), { maxLength: 40 });
  const asText = (text: string[]) => text.map((line) => `${line}\n`).join('');
  await fc.assert(
    fc.property(lines, lines, (before, after) => {
      const patched = [...before];
      for (const { oldStart, newStart, text } of diffHunks(asText(before), asText(after), 1).reverse()) {
        const without = (sign: string) =>
          text.split('\n').flatMap((line) => (line[0] === sign ? [] : line.slice(1)));
        expect(patched.splice(oldStart! - 1, without('+').length, ...without('-'))).toEqual(without('+'));
        expect(after.slice(newStart! - 1).slice(0, without('-').length)).toEqual(without('-'));
      }
      expect(patched).toEqual(after);
    }),
    { seed: 3 },
  );
});

it('shows a rewrite too costly to compare as all removed and all added', () => {
  const numbers = Array.from({ length: 5000 }, (_, n) => n);
  const hunks = diffHunks(numbers.join('\n'), numbers.toReversed().join('\n'));
  expect(countLines(hunks)).toEqual({ added: 5000, removed: 5000 });
});

it('reads each kind of change in a patch', () => {
  const patch = [
    'Begin Patch',
    'Add File: a\n+1',
    'Update File: b',
    'Move to: c\n@@ f\n x\n\n-y\n@@\n+z',
    'Delete File: d',
    'End Patch',
  ];
  expect(parsePatch(patch.map((part) => `*** ${part}\n`).join(''))).toEqual([
    { path: 'a', action: 'add', hunks: [{ newStart: 1, text: '+1' }] },
    { path: 'b', action: 'update', movedTo: 'c', hunks: [{ text: ' x\n \n-y' }, { text: '+z' }] },
    { path: 'd', action: 'delete', hunks: [] },
  ]);
});
