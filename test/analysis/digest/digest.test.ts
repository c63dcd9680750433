import { describe, expect, it } from 'vitest';
import { digestOf } from '../../../src/analysis/digest/digest.ts';
import { findFiles, indexFiles } from '../../../src/analysis/digest/file-index.ts';
import { fileHistory } from '../../../src/analysis/digest/history.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import type { SessionTree } from '../../../src/model/session.ts';
import { call, edit, prompt, session, shell, step, tree, turn } from '../../builders.ts';

/** As it comes back from the cache. */
const digest = (family: SessionTree, listed = true) =>
  JSON.parse(JSON.stringify(digestOf(family, journalOf(family), listed))) as ReturnType<typeof digestOf>;
const doing = (calls: Parameters<typeof step>[0], more: Parameters<typeof session>[1] = {}) =>
  digest(tree(session([turn([prompt('Fix the cart'), step(calls)])], more)));
const usage = (input: number) => ({ input, output: 1, cacheRead: 0, cacheWrite: 0 });
const read = (path: string) => call({ kind: 'read', path });

describe('a file’s history', () => {
  it('lists changes newest first, each with its request and the next test', () => {
    const family = tree(
      session([
        turn([prompt('Fix the cart'), step([edit('~/shop/a.ts'), shell('npm test', '1 failed', 1)])]),
        turn([prompt('continue'), step([edit('./a.ts', '+x\n+y'), shell('npm test'), edit('a.ts')])]),
      ]),
    );
    const events = fileHistory([digest(family)], 'shop', 'a.ts');
    expect(
      events.map(({ call, added, removed, nextTest }) => [call.anchor, added, removed, nextTest?.result]),
    ).toEqual([
      ['t2-s1-c3', 1, 1, undefined],
      ['t2-s1-c1', 2, 0, 'passed'],
      ['t1-s1-c1', 1, 1, 'failed'],
    ]);
    expect(events[0]?.request).toMatchObject({ text: 'Fix the cart', anchor: 't1' });
  });

  it('keeps reads, failed edits and inferred edits apart', () => {
    const calls = [
      read('a.ts'),
      read('a.ts'),
      edit('a.ts', '+x', { status: 'failed' }),
      shell("sed -i 's/a/b/' a.ts"),
    ];
    expect(fileHistory([doing(calls)], 'shop', 'a.ts').map(({ kind }) => kind)).toEqual([
      'inferred',
      'failed',
      'read',
    ]);
    expect(indexFiles([doing(calls)])).toMatchObject([{ path: 'a.ts', changes: 0, sessions: 0 }]);
  });

  it('shows a move under both names', () => {
    const moved = doing([
      call({ kind: 'edit', changes: [{ path: 'a.ts', movedTo: 'b.ts', action: 'update', hunks: [] }] }),
    ]);
    expect(['a.ts', 'b.ts'].map((path) => fileHistory([moved], 'shop', path)[0]?.action)).toEqual([
      'move',
      'update',
    ]);
  });

  it('keeps the same path in two projects apart, whatever it is called', () => {
    const digests = [doing([edit('__proto__')]), doing([edit('__proto__')], { project: 'constructor' })];
    expect(fileHistory(digests, 'constructor', '__proto__')).toHaveLength(1);
    expect(indexFiles(digests).map(({ project, changes }) => [project, changes])).toEqual([
      ['shop', 1],
      ['constructor', 1],
    ]);
  });

  it('counts a subagent’s work once, and inherited work never', () => {
    const child = tree(
      session([turn([prompt('Look'), step([edit('a.ts')], { model: 'small', usage: usage(5) })])], {
        id: 'child',
      }),
    );
    const parent = session([
      turn([prompt('Before'), step([edit('a.ts')], { model: 'large', usage: usage(100) })], {
        inherited: true,
      }),
      turn([prompt('Delegate'), step([call({ kind: 'delegate' }, { subagents: ['child'] })])]),
    ]);
    const digests = [digest(tree(parent, child)), digest(child, false)];
    expect(fileHistory(digests, 'shop', 'a.ts')).toMatchObject([
      { call: { url: 'sessions/child/#t1-s1-c1' }, request: { text: 'Delegate', session: parent.id } },
    ]);
    expect(digests.map(({ work }) => work?.days[0].spend)).toEqual([[['small', usage(5), true]], undefined]);
  });
});

describe('finding files', () => {
  const files = indexFiles([
    doing(['cart/util.ts', 'src/cartel.ts', 'src/Cart.ts', 'Cart.ts'].map((path) => edit(path))),
  ]);
  const paths = (query: string) => findFiles(files, query).map(({ path }) => path);

  it.each([
    ['cart.ts', ['src/Cart.ts', 'Cart.ts']],
    ['cart', ['src/cartel.ts', 'src/Cart.ts', 'Cart.ts', 'cart/util.ts']],
    ['src tel', ['src/cartel.ts']],
    ['C:\\code\\shop\\src\\Cart.ts', ['src/Cart.ts', 'Cart.ts']],
    ['(', []],
  ])('answers %s', (query, expected) => expect(paths(query)).toEqual(expected));
});

describe('commands and the strip', () => {
  it('counts a failure that a pipe hides, and not a search without a match', () => {
    const { work } = doing([
      shell('npx vitest run | tail', ' Tests  1 failed | 2 passed (3)'),
      shell('grep x a.ts', '', 1),
      shell('make build', '', 2),
      shell('make build'),
    ]);
    expect(work?.days[0].commands).toEqual([
      ['vitest', 1, 1],
      ['tail', 1, 0],
      ['grep', 1, 0],
      ['make build', 2, 1],
    ]);
  });

  it('marks edits, failures and commits in order, and stays short', () => {
    const commit = shell('git commit -m Fix', '[main 1a2b3c4] Fix');
    expect(doing([read('a'), edit('a'), shell('make', '', 2), commit]).work?.strip).toBe('0124');
    expect(doing([...Array.from({ length: 500 }, () => read('a')), commit]).work?.strip).toMatch(/^0{27}4$/);
  });
});
