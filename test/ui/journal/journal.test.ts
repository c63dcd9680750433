import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, it } from 'vitest';
import { Attention, JournalItems, JournalView, OutcomeBadge } from '../../../src/ui/journal/index.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import type { Evidence } from '../../../src/model/journal.ts';
import { edit, prompt, session, shell, step, text, tree, turn } from '../../builders.ts';

const work = tree(
  session([
    turn([
      prompt('Add <b>totals</b>'),
      step([edit('a.ts'), shell('npm test', 'Tests: 2 failed, 2 total', 1)]),
      step([text('Added.')]),
    ]),
    turn([prompt('Write a login page'), step([text('Written.')])]),
  ]),
);
const href = ({ anchor }: Evidence) => `#${anchor}`;
const props = { journal: journalOf(work), language: 'en' as const, href };

it('links each fact to its evidence and keeps log text as text', () => {
  const html = renderToString(h(JournalView, props));
  for (const anchor of ['t1', 't1-s1-c1', 't1-s1-c2', 't1-s2', 't2'])
    expect(html).toContain(`href="#${anchor}"`);
  expect(html).toContain('Add &lt;b>totals');
  expect(html).not.toContain('model-written');
});

it('renders a range of items', () => {
  const html = renderToString(h(JournalItems, { ...props, from: 1 }));
  expect(html).toContain('login page');
  expect(html).not.toContain('totals');
});

it('labels what a model wrote', () => {
  const summary = { title: 'Totals', result: 'Added.', phases: ['build' as const], decisions: [], open: [] };
  const html = renderToString(
    h(JournalView, { ...props, journal: journalOf(work, { model: 'small', turns: { 1: summary } }) }),
  );
  expect(html).toMatch(/Totals<.*model-written.*is by small/);
});

it('says what needs attention in either language, and nothing when nothing does', () => {
  expect(renderToString(h(Attention, props))).toContain('2 tests failed, with no later pass');
  expect(renderToString(h(Attention, { ...props, language: 'zh' }))).toContain('2 项测试失败');
  expect(renderToString(h(Attention, { ...props, journal: journalOf(tree(session([]))) }))).toBe('');
  expect(renderToString(h(OutcomeBadge, { outcome: 'waiting', language: 'en' }))).toContain('Your turn');
});

it('counts failed runs as mended only when a later pass covers them all', () => {
  expect(renderToString(h(JournalView, props))).toContain('1 test run, 1 failed<');
  const runs = [shell('npm test', 'Tests: 2 failed, 2 total', 1), shell('npm test')];
  const journal = journalOf(tree(session([turn([prompt('Go'), step(runs)])])));
  expect(renderToString(h(JournalView, { ...props, journal }))).toContain(
    '2 test runs, 1 failed and passed later',
  );
});
