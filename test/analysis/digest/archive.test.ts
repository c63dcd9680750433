import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { accentCss } from '../../../src/ui/frame/accent.ts';
import { digestOf, listedOf } from '../../../src/analysis/digest/digest.ts';
import { select } from '../../../src/analysis/digest/filter.ts';
import { fileHistory } from '../../../src/analysis/digest/history.ts';
import { activityOf } from '../../../src/analysis/report/activity.ts';
import { projectSlug } from '../../../src/analysis/digest/names.ts';
import { overviewOf } from '../../../src/analysis/digest/overview.ts';
import { shardPath, shardsOf } from '../../../src/analysis/digest/shards.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { edit, prompt, session, shell, step, tree, turn } from '../../builders.ts';

const RUNS = { seed: 1, numRuns: 50 };
const PATHS = ['a.ts', 'b.ts', 'c/d.ts', '__proto__'];

const work = fc.array(
  fc.array(fc.constantFrom(...PATHS.map((path) => edit(path)), shell('npm test')), { maxLength: 5 }),
  { maxLength: 3 },
);
const time = fc.oneof(
  fc.integer({ min: 1.75e12, max: 1.76e12 }),
  fc.integer({ min: 1.7e12, max: 1.8e12 }),
  fc.constantFrom(undefined, 0, 1e17),
);
const archives = fc
  .array(fc.record({ work, startedAt: time, project: fc.constantFrom('x', 'y') }), { maxLength: 8 })
  .map((sessions) =>
    sessions.map(({ work: turns, ...more }, index) => {
      const family = tree(
        session(
          turns.map((calls, number) => turn([prompt(`Task ${number}`), step(calls)])),
          { id: `s${index}`, ...more },
        ),
      );
      const digest = digestOf(family, journalOf(family), true);
      return { ...digest, key: JSON.stringify(digest) };
    }),
  );

describe('any archive', () => {
  it('has the same file history in its shards as in its digests', async () => {
    await fc.assert(
      fc.property(archives, fc.constantFrom(...PATHS), (digests, path) => {
        const shard = shardsOf(listedOf(digests), 4).find((each) => each.path === shardPath(path, 4))!;
        const brief = (sources: Parameters<typeof fileHistory>[0]) =>
          fileHistory(sources, 'x', path).map((event) => ({ ...event, session: event.session.id }));
        expect(brief(JSON.parse(JSON.stringify(shard.sources())))).toEqual(brief(digests));
      }),
      RUNS,
    );
  });

  it('counts each session in one period, whose link lists just those', async () => {
    await fc.assert(
      fc.property(archives, (digests) => {
        const { rows, ledger } = overviewOf(digests);
        const { periods, undated } = activityOf(ledger);
        expect(periods.reduce((sum, { sessions }) => sum + sessions, undated)).toBe(rows.length);
        expect(periods.length).toBeLessThan(70);
        for (const { from, to, sessions } of periods)
          expect(select(rows, new URLSearchParams({ from, to })).rows).toHaveLength(sessions);
      }),
      RUNS,
    );
  });

  it('shows beside each choice what choosing it would list', async () => {
    await fc.assert(
      fc.property(archives, (digests) => {
        const { rows } = overviewOf(digests);
        for (const [name, choices] of select(rows, new URLSearchParams('project=x')).facets) {
          for (const { value, count } of choices)
            expect(select(rows, new URLSearchParams({ project: 'x', [name]: value })).rows).toHaveLength(
              count,
            );
        }
      }),
      RUNS,
    );
  });
});

it('gives every project a safe address of its own', () => {
  const slugs = ['shop', 'Shop', 'sh op', 'sh-op', '商店', '书店', '..', 'con', '', 'x'.repeat(300)].map(
    projectSlug,
  );
  expect(new Set(slugs).size).toBe(slugs.length);
  expect(slugs.filter((slug) => !/^[a-z\d][a-z\d-]{0,60}$/.test(slug) || slug === 'con')).toEqual([]);
  expect(slugs[0]).toBe('shop');
});

it('moves an accent only in the theme where it would be hard to read', () => {
  expect(accentCss('#000080')).toMatch(/light-dark\(#000080,#[89a].{5}\)/);
  expect(accentCss('#ffe100')).toMatch(/light-dark\(#[67].{3}00,#ffe100\)/);
});
