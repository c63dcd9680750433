import { applyPatch, structuredPatch } from 'diff';
import { describe, expect, it } from 'vitest';
import { changedFilesOf } from '../../../src/analysis/changes/changed-files.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { call, edit, prompt, session, shell, step, text, tree, turn } from '../../builders.ts';

function filesOf(...turns) {
  const family = tree(session(turns));
  return changedFilesOf(family, journalOf(family));
}
const fileAfter = (...calls) => filesOf(turn([prompt('Change it'), ...calls.map((each) => step([each]))]))[0];
const diffsAfter = (...calls) =>
  fileAfter(...calls).passes.map(({ hunks }) => hunks.map((hunk) => hunk.text));
const write = (content, more = {}) => call({ kind: 'write', path: 'a.ts', content, ...more });
const patch = (change) =>
  call({ kind: 'edit', changes: [{ path: 'a.ts', action: 'update', hunks: [], ...change }] });

it('nets edits of the same lines, and gives each hunk its own reasons', () => {
  const [file] = filesOf(
    turn([
      prompt('Cap the retries'),
      step([text('The cause is an endless loop.'), edit('a.ts', '-const tries = 0;\n+const tries = 5;')]),
    ]),
    turn([
      prompt('Use three tries, and log them'),
      step([edit('a.ts', '-const tries = 5;\n+const tries = 3;'), edit('a.ts', ' run();\n+log();')]),
    ]),
  );
  expect(file.passes).toMatchObject([
    {
      hunks: [
        { text: '-const tries = 0;\n+const tries = 3;', by: [0, 1] },
        { text: ' run();\n+log();', by: [2] },
      ],
    },
  ]);
  expect(file.reasons[0]).toMatchObject({
    request: { text: 'Cap the retries' },
    explanation: 'The cause is an endless loop.',
  });
  expect(file).toMatchObject({ added: 2, removed: 1 });
});

it('shows a new file as it ended up', () => {
  expect(
    diffsAfter(write('a\nb\n'), edit('a.ts', '-b\n+c'), write('z\na\nc\n', { overwrote: true })),
  ).toEqual([['+z\n+a\n+c']]);
});

it('shows nothing for edits that cancel out, or that failed', () => {
  const failed = edit('a.ts', '-a\n+c', { status: 'failed' });
  expect(diffsAfter(edit('a.ts', '-a\n+b'), failed, edit('a.ts', '-b\n+a'))).toEqual([[]]);
});

it('follows a rename', () => {
  const file = fileAfter(edit('a.ts', '-a\n+b'), patch({ movedTo: 'b.ts', hunks: [{ text: '-b\n+c' }] }));
  expect(file).toMatchObject({ paths: ['a.ts', 'b.ts'], passes: [{ hunks: [{ text: '-a\n+c' }] }] });
});

describe('keeps edits in order', () => {
  const at = (line, diff) => patch({ hunks: [{ oldStart: line, newStart: line, text: diff }] });
  it.each([
    ['when someone else changed the line', [at(4, '-a\n+b'), at(4, '-x\n+y')], 2],
    ['when an edit fits twice', [write('a\nb\na\n'), edit('a.ts', '-a\n+c')], 2],
    [
      'when an edit takes part of a line',
      [
        edit('a.ts', '-a\n+call(firstArgument, secondArgument);'),
        edit('a.ts', '-firstArgument, secondArgument\n+b'),
      ],
      2,
    ],
    [
      'around a shell command',
      [edit('a.ts', '-a\n+b'), shell('sed -i s/b/c/ a.ts'), edit('a.ts', '-c\n+d')],
      3,
    ],
    ['when the file is written over unseen', [edit('a.ts', '-a\n+b'), write('c\n', { overwrote: true })], 2],
  ])('%s', (_, calls, passes) => expect(diffsAfter(...calls)).toHaveLength(passes));
});

it.each([true, false])(
  'gives a diff from the first text to the last, for random edits (numbered: %s)',
  (isNumbered) => {
    let [seed, serial] = [7, 0];
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const fresh = (count) => Array.from({ length: count }, () => `const someLongName${serial++} = true;\n`);
    for (let round = 0; round < 100; round++) {
      const lines = fresh(40);
      const first = lines.join('');
      const calls = Array.from({ length: 8 }, () => {
        const before = lines.join('');
        for (let spot = below(2); spot < 2; spot++)
          lines.splice(below(lines.length), below(3), ...fresh(1 + below(3)));
        const hunks = structuredPatch('', '', before, lines.join(''), '', '', { context: 3 }).hunks;
        return patch({
          hunks: hunks.map(({ oldStart, newStart, lines: diff }) => ({
            ...(isNumbered && { oldStart, newStart }),
            text: diff.join('\n'),
          })),
        });
      });
      const { passes } = fileAfter(...calls);
      expect(passes).toHaveLength(1);
      const placeOf = (old) => first.slice(0, first.indexOf(old)).split('\n').length;
      const hunks = passes[0].hunks
        .map(({ text: diff, oldStart }) => {
          const old = diff.split('\n').filter((line) => line[0] !== '+');
          if (isNumbered) expect(oldStart).toBe(placeOf(old[0].slice(1)));
          return { oldStart: placeOf(old[0].slice(1)), oldLines: old.length, lines: diff.split('\n') };
        })
        .sort((a, b) => a.oldStart - b.oldStart);
      expect(applyPatch(first, { hunks } as never)).toBe(lines.join(''));
    }
  },
);
