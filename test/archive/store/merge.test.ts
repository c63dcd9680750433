import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeCopies } from '../../../src/archive/store/merge/merge.ts';
import { areCopies } from '../../../src/archive/store/merge/same-session.ts';
import { call, prompt, session, shell, step, text, turn } from '../../builders.ts';

const asked = (uid: string) => turn([prompt(`ask ${uid}`)], { uid, end: 'open' });
const answered = (uid: string) =>
  turn([prompt(`ask ${uid}`), step([shell('ls', 'a')]), step([text('done')])], { uid });
const damaged = (uid: string) =>
  turn([prompt(`ask ${uid}`), { type: 'gap', cause: 'bad line' }, step([text('done')])], { uid });
const shape = (merged: any) =>
  merged.turns.map(
    (each: any) => `${each.number}:${each.uid}:${each.entries.map((entry: any) => entry.type[0]).join('')}`,
  );

test('a grown copy replaces the stored one, title and all', () => {
  const grown = session([answered('a'), answered('b')], { title: 'New' });
  expect(mergeCopies(session([asked('a')], { title: 'Old', person: 'ops' }), grown)).toEqual({
    ...grown,
    person: 'ops',
  });
});

test('a stale copy changes nothing', () => {
  const stored = session([answered('a'), answered('b')], { title: 'New' });
  expect(mergeCopies(stored, session([answered('a'), asked('b')], { title: 'Old' }))).toEqual(stored);
});

test('a longer but damaged copy adds its new turns and spoils none', () => {
  const merged = mergeCopies(session([answered('a'), answered('b')]), session([damaged('b'), answered('c')]));
  expect(shape(merged)).toEqual(['1:a:pss', '2:b:pss', '3:c:pss']);
});

test('copies that went on separately keep the turns of both', () => {
  const merged = mergeCopies(
    session([answered('a'), answered('b')]),
    session([answered('a'), answered('c')]),
  );
  expect(shape(merged)).toEqual(['1:a:pss', '2:b:pss', '3:c:pss']);
});

test('a copy without its side files keeps the stored image and the whole output', () => {
  const withOutput = (more: object) =>
    session([turn([step([call({ kind: 'generic' }, more)])], { uid: 'a' })]);
  const whole = withOutput({ output: 'all of it'.repeat(100), images: [{ media: `${'0'.repeat(64)}.png` }] });
  expect(
    mergeCopies(
      whole,
      withOutput({ output: 'all', truncated: true, images: [{ media: `${'0'.repeat(64)}.png` }] }),
    ),
  ).toEqual(whole);
  expect(mergeCopies(whole, withOutput({ output: 'all of it'.repeat(100), images: [{}] }))).toEqual(whole);
});

test('a copy without some subagents’ files keeps them listed', () => {
  const listing = (...children: string[]) => session([answered('a')], { children });
  expect(mergeCopies(listing('x', 'y'), listing('x')).children).toEqual(['x', 'y']);
});

test('two conversations with one id are not copies', () => {
  const saying = (words: string) => session([turn([prompt(words)])]);
  expect(areCopies(saying('Fix the lamp'), saying('Paint the shed'))).toBe(false);
  expect(areCopies(saying('Use [redacted: password] now'), saying('Use hunter now'))).toBe(true);
  expect(areCopies(session([answered('a')]), session([answered('b')]))).toBe(false);
});

test('in any order of import, every turn ends up as its fullest copy', async () => {
  const makers = [undefined, asked, damaged, answered];
  const copy = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 4, maxLength: 4 });
  const property = fc.property(fc.array(copy, { minLength: 1, maxLength: 5 }), (copies) => {
    const sessions = copies.map((levels) =>
      session(levels.flatMap((level, index) => makers[level]?.(`t${index}`) ?? [])),
    );
    const merged = sessions.reduce((a, b) => mergeCopies(a, b) as typeof a);
    for (const index of [0, 1, 2, 3]) {
      const fullest = makers[Math.max(...copies.map((levels) => levels[index]!))]?.(`t${index}`);
      expect(merged.turns.find(({ uid }) => uid === `t${index}`)?.entries).toEqual(fullest?.entries);
    }
    expect(merged.turns.map(({ number }) => number)).toEqual(merged.turns.map((_, index) => index + 1));
  });
  await fc.assert(property, { seed: 7 });
});

test('a newer reader replaces an older reading with fewer entries and turns', () => {
  const at = (time: number) => ({ at: time });
  const before = session([
    turn(
      [prompt('<wrapper>ask</wrapper>', at(1)), step([text('done')], at(2)), step([text('summary')], at(3))],
      { uid: 'a' },
    ),
    turn([prompt('boilerplate', at(4))], { uid: 'b' }),
    turn([prompt('more', at(5)), step([text('done')], at(6)), { type: 'context', label: 'noise', at: 7 }], {
      uid: 'c',
    }),
  ]);
  const turns = [
    turn(
      [prompt('ask', at(1)), step([text('done')], at(2)), { type: 'compaction', summary: 'summary', at: 3 }],
      { uid: 'a' },
    ),
    turn([prompt('more', at(5)), step([text('done')], at(6))], { uid: 'c' }),
  ];
  const after = session(turns, { reading: 1 });
  expect(mergeCopies(before, after)).toEqual(after);
  expect(mergeCopies(after, before)).toEqual(after);
  expect(mergeCopies(before, session(turns.slice(0, 1), { reading: 1 }))).toEqual(before);
});

test('where an agent deletes records, the turns that its newer log lacks are kept as abandoned', () => {
  const revision = (revisedAt: number, ...uids: string[]) => session(uids.map(answered), { revisedAt });
  const [first, rewound, goneOn] = [revision(1, 'a', 'b'), revision(2, 'a'), revision(3, 'a', 'c')];
  const standing = (...copies: any[]) =>
    copies
      .reduce(mergeCopies)
      .turns.map((each: any) => `${each.number}${each.uid}${each.abandoned ? '-' : ''}`);
  expect(standing(first, rewound)).toEqual(['1a', '2b-']);
  expect(standing(first, rewound, goneOn, first, goneOn)).toEqual(['1a', '2b-', '3c']);
  expect(standing(goneOn, first)).toEqual(['1a', '2c', '3b-']);
  expect(standing(first, rewound, revision(3, 'a', 'b'))).toEqual(['1a', '2b']);
});

test('copies that went on separately at the same time keep the turns of both', () => {
  const asking = (uid: string) =>
    turn([prompt(uid, { at: 5 }), step([text('done')], { at: 6 })], { uid, startedAt: 5 });
  const [ours, theirs] = ['b', 'c'].map((uid) => session([answered('a'), asking(uid)]));
  expect(shape([ours!, theirs!, ours!, theirs!].reduce(mergeCopies as any))).toEqual([
    '1:a:pss',
    '2:b:ps',
    '3:c:ps',
  ]);
});

test('a copy from before a rewind does not undo it', () => {
  const rewound = session([{ ...answered('a'), abandoned: true }]);
  expect(mergeCopies(rewound, session([answered('a')]))).toEqual(rewound);
  expect(mergeCopies(session([answered('a')]), rewound)).toEqual(rewound);
});
