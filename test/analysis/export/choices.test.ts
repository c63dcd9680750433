import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXTRAS, FORMATS, SUBAGENT_MODES, VIEWS } from '../../../src/analysis/export/choices.ts';
import { fileStem } from '../../../src/analysis/export/names.ts';
import { formatRanges, parseRanges } from '../../../src/analysis/export/ranges.ts';
import { reviewSession } from '../../../src/analysis/export/review.ts';
import { call, edit, prompt, reasoning, session, step, text, tree, turn } from '../../builders.ts';
import { during, exported, shop, sourceOf } from './fixture.ts';

/** Turn n alone says `mark<n>`, but so do its subagents, the title, and any later compaction. */
function marked() {
  const numbers = [1, 2, 3, 4];
  const child = (id: string, title: string, owners: number[]) =>
    tree(
      session(
        owners.map((n) =>
          turn(
            [prompt(`task mark${n}`, { from: 'agent' }), step([reasoning('hm'), edit(`mark${n}.ts`)])],
            during(n + 0.5),
          ),
        ),
        { id, title },
      ),
    );
  const turns = numbers.map((n) =>
    turn(
      [
        {
          type: 'compaction',
          summary: numbers
            .slice(0, n - 1)
            .map((before) => `mark${before}`)
            .join(),
        },
        prompt(`ask mark${n}`),
        step([
          reasoning(`think mark${n}`),
          edit(`src/mark${n}.ts`),
          call({ kind: 'delegate' }, { subagents: [`own-${n}`, 'shared'] }),
          text(`did mark${n}`),
        ]),
      ],
      during(n),
    ),
  );
  const children = numbers.flatMap((n) => [
    child(`own-${n}`, `mark${n}`, [n]),
    child(`unnamed-${n}`, `mark${n}`, [n]),
  ]);
  return tree(
    session(turns, { title: 'All about mark1, renamed in mark4' }),
    ...children,
    child('shared', 'First mark1', numbers),
  );
}

test('a turn that is left out is absent from every format, view and part of the file', async () => {
  const choices = fc.record({
    format: fc.constantFrom(...FORMATS),
    view: fc.constantFrom(...VIEWS),
    subagents: fc.constantFrom(...SUBAGENT_MODES),
    turns: fc.shuffledSubarray([1, 2, 3, 4], { minLength: 1 }),
  });
  await fc.assert(
    fc.asyncProperty(choices, async (chosen) => {
      const root = marked();
      const review = reviewSession(sourceOf(root), { turns: chosen.turns }).files.map(
        ({ content }) => content,
      );
      for (const content of [await exported(root, { ...chosen, extras: [...EXTRAS] }), review.join('')])
        expect([...new Set(content.match(/mark\d/g))].sort()).toEqual(
          chosen.turns.toSorted().map((n) => `mark${n}`),
        );
      expect(root).toEqual(marked());
    }),
    { seed: 6, numRuns: 120 },
  );
});

test('turns keep their own order and numbers, and bring their subagents', async () => {
  const { turns, session: header } = JSON.parse(
    await exported(marked(), { format: 'json', turns: [3, 1], subagents: 'inline' }),
  );
  expect(turns.map(({ number }: any) => number)).toEqual([1, 3]);
  expect(header.title).toBe('ask mark1');
  expect(header.children).toEqual(['own-1', 'unnamed-1', 'own-3', 'unnamed-3', 'shared']);
  expect(header.subagents.at(-1).scope.turns).toEqual([1, 3]);
});

test.each(FORMATS)('%s holds nothing that the view or an option leaves out', async (format) => {
  const clean = await exported(shop(), { format, view: 'conversation' });
  expect(clean).not.toMatch(
    /retry\.ts|npm test|AGENTS|Let me look|So far|No faults|abcdef01|deepseek|2026|17726\d{8}/,
  );
  expect(
    await exported(shop(), { format, view: 'reasoning', extras: ['tools'], subagents: 'none' }),
  ).not.toMatch(/npm test|tries\+\+|Cap it at|Capped at|Off by one/);
  expect(await exported(shop(), { format, scope: 'surface' })).not.toMatch(/Cap it at|npm test|Rust/);
  expect(await exported(shop(), { format })).toContain('lost thought');
  expect(await exported(shop(), { format, attempts: false })).not.toContain('lost thought');
});

test('JSONL has one line for each step, and loses no other entry', async () => {
  const root = tree(session([...shop().session.turns, turn([prompt('Anyone there?\u2028')])]));
  const lines = (await exported(root, { format: 'jsonl' }))
    .trimEnd()
    .split(/[\n\u2028]/)
    .map((line) => JSON.parse(line));
  expect(lines.map(({ anchor }) => anchor).join(' ')).toBe(
    't1-s1 t1-s2 t1-s3 t2-s1 t2-s2 t2-s3 t3-s1 t4-s1 t5',
  );
  expect(lines.flatMap(({ before, after = [] }) => [...before, ...after])).toEqual(
    root.session.turns.flatMap(({ entries }) => entries.filter(({ type }) => type !== 'step')),
  );
});

test('choices that leave nothing say what to choose instead', async () => {
  const plain = tree(session([turn([prompt('Hi'), step([text('Hello')])])]));
  await expect(exported(plain, { view: 'reasoning' })).rejects.toThrow(
    /session recorded no reasoning.*`full`/,
  );
  await expect(exported(shop(), { view: 'reasoning', turns: [3] })).rejects.toThrow(
    /chosen turns recorded no reasoning/,
  );
  await expect(exported(shop(), { scope: 'surface', turns: [1] })).rejects.toThrow(/scope `all`/);
  expect(reviewSession(sourceOf(plain)).files.map(({ path }) => path)).toEqual([
    'REVIEW.md',
    'transcript.md',
  ]);
});

test('turn ranges', async () => {
  const all = [1, 2, 3, 4, 5, 6, 7, 8];
  await fc.assert(
    fc.property(
      fc.subarray(all, { minLength: 1 }),
      (some) => void expect(parseRanges(formatRanges(some), all)).toEqual(some),
    ),
    { seed: 6 },
  );
  expect(parseRanges(' 7-，2 – 3,3', all)).toEqual([2, 3, 7, 8]);
  for (const bad of ['', 'x', '0', '3-1', '1,,2', '9', '1-99999999999', '1.5', '-2'])
    expect(() => parseRanges(bad, all)).toThrow(/has turns 1-8/);
});

test('file names are safe on every system', () => {
  expect(['Fix: a/b <c>?', '../..', 'CON', 'com¹', '修复 重试。', '-rf .'].map(fileStem)).toEqual([
    'fix-a-b-c',
    'session',
    'con-session',
    'com1-session',
    '修复-重试',
    'rf',
  ]);
  expect(fileStem('retry '.repeat(9) + 'forever')).toBe(Array(9).fill('retry').join('-'));
  expect(Buffer.byteLength(`${fileStem('𠮷'.repeat(300))}-conversation-999.jsonl`)).toBeLessThan(255);
});
