// Shapes that users of similar tools reported, and recordings of Codex 0.177.
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../../src/analysis/digest/summary.ts';
import { journalOf } from '../../../src/analysis/journal/journal.ts';
import type { Session, SessionTree } from '../../../src/model/session.ts';
import { usageOf } from '../../../src/model/stats.ts';
import { session as archived, tree } from '../../builders.ts';
import { hasSamples, SAMPLES } from '../../folders.ts';
import { callsIn, casesOf, entriesOf, factsOf, readJson, stringsIn } from './facts.ts';
import { readSource } from './robustness.ts';

function summariesOf(sessions: Session[]) {
  const treesUnder = (id?: string): SessionTree[] =>
    sessions
      .filter(({ parent }) => parent === id)
      .map((found) =>
        tree(archived(found.turns, { ...found, title: found.title ?? '' }), ...treesUnder(found.id)),
      );
  return treesUnder().map((family) => summaryOf(family, journalOf(family)));
}

describe.skipIf(!hasSamples)('reported logs', () => {
  it.each(casesOf('reported'))('%s holds', (_, folder) => {
    const { why, must_show: shown, must_not_publish: hidden, ...figures } = readJson(folder, 'expected.json');
    const { sessions, problems } = readSource(folder);
    expect(problems).toEqual([]);
    expect(sessions.map(({ unknown }) => unknown)).toEqual([undefined]);
    const text = stringsIn(sessions).join('\n');
    for (const part of shown) expect(text, why).toContain(part);
    for (const part of hidden) expect(text, why).not.toContain(part);
    const { stats, totals } = summariesOf(sessions)[0]!;
    expect({ ...totals, prompts: stats.prompts, failed_test_runs: totals.tests.failed }, why).toMatchObject(
      figures,
    );
  });
});

describe.skipIf(!hasSamples)('Codex 0.177', () => {
  const folderOf = (name: string) => join(SAMPLES, 'codex-0.177', name);

  it.each(casesOf('codex-0.177'))('%s has nothing unknown', (_, folder) => {
    const { sessions, problems } = readSource(folder);
    expect([problems, sessions.flatMap(({ unknown }) => unknown ?? [])]).toEqual([[], []]);
  });

  it('matches what the scripted model sent', () => {
    const { sessions } = readSource(folderOf('slug-fix'));
    const usage = ({ input_uncached, cache_read, cache_write, output }: any) => ({
      input: input_uncached,
      cacheRead: cache_read,
      cacheWrite: cache_write,
      output,
    });
    for (const facts of readJson(folderOf('slug-fix'), 'facts.json').logs) {
      const session = sessions.find(({ sourceId }) => sourceId === facts.session_id)!;
      const { output_tokens: _, ...counted } = factsOf(session.turns);
      expect(facts).toMatchObject(counted);
      const steps = entriesOf(session).filter(({ type }) => type === 'step');
      expect(steps).toHaveLength(facts.model_replies);
      expect(usageOf([{ number: 1, end: 'open', entries: steps }])).toEqual(usage(facts.tokens));
      expect(entriesOf(session).filter(({ type }) => type === 'compaction')).toMatchObject(
        facts.compactions
          ? [
              {
                summary: expect.stringMatching(/^slugify was fixed/),
                usage: usage(facts.tokens_other.compaction),
              },
            ]
          : [],
      );
    }
    expect(sessions[1]).toMatchObject({ title: 'find_callers', parent: sessions[0]!.id });
    expect(summariesOf(sessions)).toMatchObject([
      { totals: { tokens: 289_635 + 5243, commits: 1, files: 2 } },
    ]);
  });

  it('counts a test that outlives its script once', () => {
    const { sessions } = readSource(folderOf('late-command'));
    expect(summariesOf(sessions)[0]!.totals.tests).toEqual({ passed: 0, failed: 1, unknown: 0 });
    expect(callsIn(sessions[0]!)).toMatchObject([
      { output: '', nested: [{ card: { command: 'sleep 2; node --test', exitCode: 1 } }] },
      { output: '', nested: [{ card: { command: 'sleep 2; node --test', followUp: 'poll' } }] },
      {
        card: { questions: [{ question: 'Shall I fix it?', options: [{ label: 'Yes' }, { label: 'No' }] }] },
      },
    ]);
  });

  it('shows a rewind in its thread, and a fork without what was withdrawn', () => {
    const { sessions } = readSource(folderOf('rewind-fork-mcp'));
    const [, thread, fork] = sessions;
    const prompts = (turns: Session['turns']) => factsOf(turns).prompt_starts;
    expect(sessions).toHaveLength(3);
    expect(prompts(thread!.turns.filter(({ abandoned }) => abandoned))).toEqual(['A prompt to take back']);
    expect(prompts(fork!.turns)).toEqual([
      'Tidy the readme',
      'Run the slow check',
      'A prompt instead',
      'Only in the fork',
    ]);
    expect(prompts(fork!.turns.filter(({ inherited }) => !inherited))).toEqual(['Only in the fork']);
    expect(fork!.forkedFrom).toBe(thread!.id);
    expect(callsIn(thread!).flatMap(({ nested = [] }) => nested)).toMatchObject([{ card: { exitCode: 1 } }]);
  });
});
