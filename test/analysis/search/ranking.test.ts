import { expect, test } from 'vitest';
import { correctionOf } from '../../../src/analysis/search/correction.ts';
import type { Kind } from '../../../src/analysis/search/format.ts';
import { findIn } from '../../../src/analysis/search/hits.ts';
import { parseQuery } from '../../../src/analysis/search/query.ts';
import { rankFindings } from '../../../src/analysis/search/ranking.ts';
import { termOf } from '../../../src/analysis/search/terms.ts';

/** Each text is a call of one turn. */
function rank(query: string, ...texts: [Kind, string][]) {
  const page = { id: 'one', title: 'One', url: 'sessions/one/' };
  const terms = parseQuery(query).map((clause) => termOf(clause)!);
  const passages = texts.map(([kind, text], at) => ({ page: 0, anchor: `t1-s1-c${at + 1}`, kind, text }));
  const record = { subject: { ...page, type: 'session' as const }, pages: [page], passages };
  return rankFindings(findIn(record, { terms, onlyFailed: false }), terms);
}

function order(query: string, ...texts: [Kind, string][]) {
  return rank(query, ...texts).best.map(({ passage }) =>
    texts.findIndex(([, text]) => text === passage.text),
  );
}

test.each(['cargo test', 'cmd:cargo'])('%s prefers the command itself to a mention', (query) => {
  expect(order(query, ['command', 'cat test/Cargo.toml'], ['command', 'cd app && cargo test'])).toEqual([
    1, 0,
  ]);
});

test('the parts of an identifier stand together', () => {
  expect(order('retry count', ['diff', 'count = retry()'], ['diff', 'retryCount++'])).toEqual([1, 0]);
});

test('of two matching titles, the one with a match in its text wins', () => {
  const title: [Kind, string] = ['title', 'Cart total'];
  expect(rank('cart', title, ['prompt', 'The cart is wrong']).score).toBeGreaterThan(
    rank('cart', title).score,
  );
});

test('the first hits show every word, and no row twice', () => {
  const texts: [Kind, string][] = [
    ['change', 'src/pid.go'],
    ['change', 'src/pid.go'],
    ['answer', 'The pid is stale.'],
    ['output', 'scanner stopped'],
  ];
  expect(order('pid scanner', ...texts).slice(0, rank('pid scanner', ...texts).distinct)).toEqual([0, 3, 2]);
});

test('strewn words are not shown beside the words in a row', () => {
  const { best, distinct } = rank(
    'no such file',
    ['prompt', 'No, such a file'],
    ['output', 'x: No such file'],
  );
  expect(best.slice(0, distinct).map(({ passage }) => passage.kind)).toEqual(['output']);
});

test.each([
  ['projet:shop cart', 'project:shop cart'],
  ['proj:shpo', 'project:shop'],
  ['author:"mira tna"', 'by:"mira tan"'],
  ['by:mria', 'by:mira'],
  ['after: 2026-03 cart', 'after:2026-03 cart'],
  ['status:error', 'is:failed'],
  ['Project:Shop by:mir', undefined],
  ['project:garden', undefined],
  ['std::map http://x "see path: here"', undefined],
])('%s may have meant %s', (query, meant) => {
  expect(correctionOf(query, { project: ['shop'], by: ['Mira Tan'] })).toBe(meant);
});
