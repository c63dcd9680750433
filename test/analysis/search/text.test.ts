import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { callPieces } from '../../../src/analysis/search/call-passages.ts';
import type { Passage } from '../../../src/analysis/search/format.ts';
import { keysOf } from '../../../src/archive/search-index/keys.ts';
import { hasBit } from '../../../src/analysis/search/runs.ts';
import { passagesOf } from '../../../src/analysis/search/passages.ts';
import { mistakeIn, parseDay, parseQuery } from '../../../src/analysis/search/query.ts';
import { snippetOf, splitAtMarks } from '../../../src/analysis/search/snippet.ts';
import { matchTerm } from '../../../src/analysis/search/match.ts';
import { termOf } from '../../../src/analysis/search/terms.ts';
import { fold } from '../../../src/analysis/search/words.ts';
import { prompt, session, shell, step, text, tree, turn } from '../../builders.ts';

const SEEDED = { seed: 7, numRuns: 1000 };
const WORDS = [
  'a',
  'ts',
  'getURL',
  'Retry',
  'C++',
  'İş',
  'ΟΔΟΣ',
  '缓存',
  'の',
  '한국',
  '🎉',
  'x0',
  'ｆｕｌｌ',
  'ﾃﾞｰﾀ',
  'パス',
  'z'.repeat(60),
];
const word = fc.oneof(fc.constantFrom(...WORDS), fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }));
const chunk = fc
  .tuple(
    fc.constantFrom('', '', '-', '--', '.', '(#'),
    word,
    fc.constantFrom('', '/', '\\\\', '.', '_', '-', ': '),
    word,
  )
  .map((parts) => parts.join(''));

test('whatever is copied out of a text is in its keys and runs, and is found in it', async () => {
  await fc.assert(
    fc.property(chunk, chunk, chunk, fc.boolean(), (before, value, after, quoted) => {
      const term = termOf({ value, quoted, source: value });
      fc.pre(term !== undefined && (quoted || !value.includes(' ')));
      const passage: Passage = { page: 0, kind: 'output', text: `${before} ${value} ${after}` };
      const { keys, runs } = keysOf([passage]);
      for (const { key } of term!.keys) expect(keys.split(' ')).toContain(key);
      for (const row of term!.runs) expect(hasBit(runs, row)).toBe(true);
      expect(matchTerm(term!, passage, fold(passage.text))?.exact).toBe(true);
    }),
    SEEDED,
  );
});

const holds = (source: string, rows: number[]) => {
  const { runs } = keysOf([{ page: 0, kind: 'output', text: source }]);
  return rows.every((row) => hasBit(runs, row));
};

test('any run of parts starts a key, however it is typed and however long its identifier is', async () => {
  const parts = fc.array(fc.constantFrom('Get', 'Id', 'User', 'HTML', 'Username', 'Session'));
  const cases = fc.array(fc.boolean(), { minLength: 1 });
  await fc.assert(
    fc.property(parts, parts, parts, fc.nat(6), cases, (before, inner, after, untyped, capitals) => {
      const run = `User${inner.join('')}Session`;
      const value = run
        .slice(0, run.length - untyped)
        .replace(/./g, (char, at) =>
          capitals[at % capitals.length] ? char.toUpperCase() : char.toLowerCase(),
        );
      const passage: Passage = { page: 0, kind: 'output', text: ['do', ...before, run, ...after].join('') };
      const term = termOf({ value, quoted: false, source: value })!;
      expect(` ${keysOf([passage]).keys}`).toContain(` ${term.keys[0]!.key}`);
      expect(matchTerm(term, passage, passage.text)).toBeDefined();
    }),
    SEEDED,
  );
});

test('a long word with a digit is indexed as data, without parts', () => {
  const { keys } = keysOf([{ page: 0, kind: 'output', text: `${'aBcDe'.repeat(12)}7` }]);
  expect(keys.trim().split(' ')).toHaveLength(1);
});

test.each([
  ['user_name', 'the user_names', 'user name, user.name and userName'],
  ['src/index', 'C:\\\\src\\\\index.ts', 'src index, src-index'],
  ['this->value', 'this->value', 'this value, this.value'],
  ['--force', 'push --force-with-lease', 'force, brute-force, --format'],
  ['.env', 'process.env', 'env, the_env'],
  ['.to', 'x.toBe', 'to be'],
])('the runs alone tell where %s cannot be', (value, having, lacking) => {
  const { runs } = termOf({ value, quoted: false, source: value })!;
  expect([holds(having, runs), holds(lacking, runs)]).toEqual([true, false]);
});

test('folding keeps every position', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (any) => fold(any).length === any.length),
    SEEDED,
  );
});

test('a snippet shows the place where the terms meet', () => {
  const source = `alpha ${'filler '.repeat(50)}\n  then alpha\tand beta ${'more '.repeat(60)}`;
  const at = (found: number, length: number): [number, number] => [found, found + length];
  const { snippet, marks } = snippetOf(source, [
    [at(0, 5), at(source.lastIndexOf('alpha'), 5)],
    [at(source.indexOf('beta'), 4)],
  ]);
  expect(splitAtMarks(snippet, marks)).toEqual([
    'then ',
    'alpha',
    ' and ',
    'beta',
    expect.stringMatching(/^ more.*…$/),
  ]);
});

test('a query is read as far as it has been typed', () => {
  const clauses = parseQuery('BY:"Mira Tan" http://x std::map cmd: “two words');
  expect(clauses.map(({ filter, value }) => [filter, value])).toEqual([
    ['by', 'Mira Tan'],
    [undefined, 'http://x'],
    [undefined, 'std::map'],
    [undefined, 'cmd:'],
    [undefined, 'two words'],
  ]);
  expect([mistakeIn('is:odd')?.kind, mistakeIn('a '.repeat(51))?.kind]).toEqual(['state', 'length']);
  expect(parseDay('2w', Date.parse('2026-03-15T23:00Z'))).toBe(parseDay('2026-03'));
});

test('a journal adds what a model wrote, and the files that a command changed', () => {
  const one = session([
    turn([prompt('Tidy up'), step([shell('sed -i s/a/b/ src/app.ts')]), step([text('Done.')])]),
  ]);
  const summary = { title: 'Rename a', result: 'It is b now', phases: [], decisions: ['Use sed'], open: [] };
  const passages = [...passagesOf(one, journalOf(tree(one), { model: 'mock', turns: { 1: summary } }), 0)];
  const texts = (kind: string) => passages.filter((each) => each.kind === kind).map((each) => each.text);
  expect(texts('journal')).toEqual(expect.arrayContaining(['Rename a', 'It is b now', 'Use sed']));
  expect(texts('change')).toEqual(['~/shop/src/app.ts']);
});

test('a fork whose original is not in the archive keeps what it inherited', () => {
  const one = session([turn([prompt('From before')], { inherited: true })]);
  expect([...passagesOf(one, journalOf(tree(one)), 0)].map((each) => each.text)).toContain('From before');
});

test('an acknowledgement is left out, and the same call’s error is not', () => {
  const card = { kind: 'todo' as const, items: [{ text: 'Trim the wick', status: 'done' as const }] };
  const textsOf = (status: 'ok' | 'error') =>
    callPieces({ ...shell('todo'), card, status, output: 'Todos updated' }, undefined).flatMap(
      ([, text]) => text || [],
    );
  expect([textsOf('ok'), textsOf('error')]).toEqual([['Trim the wick'], ['Trim the wick', 'Todos updated']]);
});
