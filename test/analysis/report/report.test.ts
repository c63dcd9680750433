import { expect, test } from 'vitest';
import { reportMarkdown } from '../../../src/analysis/report/markdown.ts';
import { periodBefore, periodOf } from '../../../src/analysis/report/period.ts';
import { reportOf } from '../../../src/analysis/report/report.ts';
import { edit, shell } from '../../builders.ts';
import { ledger, worked } from './ledger.ts';

const now = Date.parse('2026-03-16T08:00Z');
const week = { since: '7d', until: '2026-03-15', now };
const tested = () => shell('npm test', 'Tests  1 passed (1)');

test.each([
  ['7d', 'today', '2026-03-09', '2026-03-16', '2026-03-02'],
  ['7d', 'yesterday', '2026-03-09', '2026-03-15', '2026-03-02'],
  ['2w', '2026-02-28', '2026-02-15', '2026-02-28', '2026-02-01'],
  ['2026-02', '2026-02', '2026-02-01', '2026-02-28', '2026-01-04'],
  ['today', 'today', '2026-03-16', '2026-03-16', '2026-03-15'],
])('since %s until %s is %s to %s, after a period from %s', (since, until, from, to, before) => {
  expect(periodOf(since, until, now)).toEqual({ from, to });
  expect(periodBefore({ from, to }, now).from).toBe(before);
});

test('a bad date names the accepted forms', () => {
  for (const typed of ['last week', '03/04/2026', '2026-02-30'])
    expect(() => periodOf(typed, 'today', now)).toThrow(/2026-03-14.*7d/);
  expect(() => periodOf('2026-03-10', '2026-03-01', now)).toThrow(/after its end/);
});

test('a session that spans the boundary counts by the time of its steps', () => {
  const overnight = worked('2026-03-08T23:58Z', [
    ['Add retries', edit('a.ts'), edit('b.ts'), edit('c.ts'), tested()],
  ]);
  const { totals, previous } = reportOf(ledger(overnight), week);
  expect(previous.totals).toMatchObject({ sessions: 1, tokens: 2000, costUsd: 0.2, added: 2, finished: 0 });
  expect(totals).toMatchObject({ sessions: 1, tokens: 3000, costUsd: 0.3, added: 1, finished: 1 });
});

test('work whose result the user contradicted is not finished, though other work mends it', () => {
  const work = worked('2026-03-10T09:00Z', [
    ['Add retries', edit('a.ts')],
    ['I sent a big upload today. It still fails', edit('b.ts'), tested()],
  ]);
  expect(reportOf(ledger(work), week).finished).toMatchObject([{ text: expect.stringContaining('upload') }]);
});

test('reads as a short page, with people by name and log text as text', () => {
  const commit = shell('git commit -m "Retry"', '[main 1a2b3c4] Retry\n 1 file changed');
  const sessions = ledger(
    worked('2026-03-03T09:00Z', [['Explain the cart']], { id: 'early' }),
    worked('2026-03-10T09:00Z', [['Add *retries* for @channel', edit('a.ts'), tested(), commit]], {
      id: 'retry',
      person: 'zed',
    }),
    worked('2026-03-11T09:00Z', [['Fix totals', edit('b.ts'), shell('npm test', 'Tests  1 failed (1)', 1)]], {
      id: 'totals',
      person: 'abe',
    }),
  );
  expect(reportMarkdown(reportOf(sessions, { ...week, by: 'person', site: 'https://archive.test/' })))
    .toMatchInlineSnapshot(`
    "## Agent sessions, 2026-03-09 to 2026-03-15

    2 sessions · 7 min active · 1 work item finished · 1 commit · 0 pull requests · +2 −2 lines

    **Cost: $0.70** for 7K tokens, against $0.10 in 2026-03-02 to 2026-03-08 (+600%). An estimate at list prices, which a subscription does not pay.

    **By person** (2)

    - abe: $0.30, 1 session
    - zed: $0.40, 1 session

    **Finished** (1)

    - [Add \\*retries\\* for \`@channel\`](https://archive.test/sessions/retry/#t1) (shop, zed)

    **Commits** (1)

    - \`1a2b3c4\` [Retry](https://archive.test/sessions/retry/#t1-s3-c1) (shop, zed)

    **Still open** (1)

    - Failing test with no later pass: [npm test](https://archive.test/sessions/totals/#t1-s2-c1) (shop, abe)
    "
  `);
});

test('fits on a page however busy the team was', () => {
  const busy = Array.from({ length: 160 }, (_, n) =>
    worked(
      '2026-03-10T09:00Z',
      [
        [
          `Add ${n}`,
          edit('a.ts'),
          shell('make', `error: no rule ${'abcdefghij'[n % 10]}x`, 2),
          shell('git commit -m x'),
        ],
      ],
      { project: `p${n % 20}` },
    ),
  );
  expect(reportMarkdown(reportOf(ledger(...busy), week)).split('\n').length).toBeLessThan(60);
});

test('an empty period says so, and claims no cost', () => {
  const report = reportOf([], week);
  expect(report.totals.costUsd).toBeUndefined();
  expect(reportMarkdown(report)).toContain('No session did any work');
});
