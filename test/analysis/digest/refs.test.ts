import { expect, it } from 'vitest';
import { digestOf } from '../../../src/analysis/digest/digest.ts';
import { select } from '../../../src/analysis/digest/filter.ts';
import { rowOf } from '../../../src/analysis/digest/rows.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { prompt, session, shell, step, tree, turn } from '../../builders.ts';

function row(id, hash, pull, more) {
  const calls = [
    shell('git commit -m "Retry"', `[${more.branch} ${hash}] Retry`),
    shell('gh pr create --fill', `https://github.com/acme/shop/pull/${pull}`),
  ];
  const family = tree(
    session([turn([prompt('Ship it'), step(calls)])], { id, title: `Retry ${id}`, ...more }),
  );
  return rowOf(digestOf(family, journalOf(family), true) as never);
}

const ROWS = [
  row('a', '1a2b3c4', 9, { branch: 'fix/retry', tags: ['bug'] }),
  row('b', '9f1a2b3', 92, { branch: 'fix/retry-more', tags: ['debug'] }),
];

it.each([
  ['q=tag:Bug', 'a'],
  ['tag=debug', 'b'],
  ['q=branch:fix/retry', 'a'],
  ['q=branch:retry', 'ab'],
  ['branch=fix/retry-more', 'b'],
  ['q=commit:1a2b', 'a'],
  ['q=commit:1a2', ''],
  [`commit=9F1A2B3${'0'.repeat(33)}`, 'b'],
  ['q=pr:9', 'a'],
  ['q=pr:2', ''],
  ['q=retry pr:%2392', 'b'],
  ['pr=https://github.com/acme/shop/pull/92/files', 'b'],
  ['q=retry branch:', 'ab'],
])('%s shows the sessions %j', (query, ids) => {
  expect(
    select(ROWS, new URLSearchParams(query))
      .rows.map(({ id }) => id)
      .join(''),
  ).toBe(ids);
});
