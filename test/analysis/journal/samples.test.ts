import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { stepAnchor, turnAnchor } from '../../../src/model/anchor.ts';
import { journalSchema } from '../../../src/model/journal.ts';
import { placedCalls, stepsOf, subtrees } from '../../../src/model/walk.ts';
import { hasSamples, SAMPLES } from '../../folders.ts';
import { treesIn } from './trees.ts';

function journal(folder: string, idStart = '') {
  return journalOf(treesIn(join(SAMPLES, folder)).find(({ session }) => session.id.startsWith(idStart))!);
}

const results = (tests: { result: string }[] = []) => tests.map(({ result }) => result);

describe.skipIf(!hasSamples)('journals of real logs', () => {
  it('DSH: a failing test, a fix and a commit', () => {
    const { turns, attention, outcome, files } = journal('dsh/recorded-home', '963ed837');
    expect(turns[0]?.tests).toMatchObject([
      { result: 'failed', passed: 1, failed: 1, resolvedBy: { anchor: 't1-s5-c2' } },
      { result: 'passed', passed: 2 },
    ]);
    expect(files[0]).toMatchObject({ path: 'src/cart.js', added: 1, removed: 1 });
    expect(turns[3]?.commits).toMatchObject([{ message: 'Fix cart total' }]);
    expect({ outcome, attention }).toEqual({ outcome: 'finished', attention: [] });
  });

  it('DSH: the same session cut short', () => {
    const { outcome, attention } = journal('dsh/v0/torn-tail');
    expect(outcome).toBe('interrupted');
    expect(attention.map(({ kind }) => kind)).toEqual([
      'unfinished',
      'failing-test',
      'untested-edits',
      'todo',
      'todo',
    ]);
  });

  it('DSH: a question, a plan, and a denial that was later allowed', () => {
    expect(journal('dsh/recorded-home', 'c547e1b5').items[0]).toMatchObject({
      turns: [1, 2, 3],
      decisions: [
        { kind: 'answer', text: 'Throw' },
        { kind: 'plan', text: 'Add discount codes' },
      ],
      open: [{ kind: 'no-test', text: 'src/feature.js' }],
    });
  });

  it('DSH: code mode and reviews', () => {
    expect(journal('dsh/recorded-home', '06e88619').totals).toMatchObject({ files: 1, tests: { passed: 1 } });
    expect(journal('dsh/recorded-home', '88beef7d').turns[0]?.reviews).toHaveLength(2);
  });

  it('Claude Code: Go tests behind pipes, all resolved', () => {
    const { turns, items, attention } = journal('claude-code/plan-and-queued-prompt');
    expect(new Set(results(items.flatMap(({ tests }) => tests)))).toEqual(new Set(['passed']));
    expect(items[0]?.result?.text).toBe('Fix implemented and verified.');
    expect(results(turns[3]?.tests)).toEqual(['passed', 'failed', 'passed', 'passed']);
    expect(turns[4]?.commits).toMatchObject([{ hash: '24a22e7', branch: 'worktree-113' }]);
    expect(attention).toMatchObject([{ kind: 'unfinished', text: 'ok, works. create pr' }]);
    expect(turns.map(({ result }) => result?.contradictedBy?.anchor)).toEqual([
      't3',
      undefined,
      't4',
      undefined,
      undefined,
    ]);
  });

  it('Claude Code: corrections after refusals are one item', () => {
    expect(journal('claude-code/v1-pasted-image').items).toMatchObject([
      { turns: [1, 2, 3, 4], status: 'finished', open: [{ kind: 'no-test' }] },
    ]);
  });

  it('Claude Code: a choice in prose, and todos left over', () => {
    const { turns, attention } = journal('claude-code/v2-ide-and-warmup');
    expect(turns[3]?.decisions).toMatchObject([{ question: 'Which would you prefer?' }]);
    expect(attention.filter(({ kind }) => kind === 'todo')).toHaveLength(2);
  });

  it('Claude Code: a yes with a request of its own, and a denied command that was run another way', () => {
    const { turns, items, attention } = journal('claude-code/v2-ide-and-warmup');
    expect(turns[4]?.continues).toBeUndefined();
    expect(treesIn(join(SAMPLES, 'claude-code/v2-ide-and-warmup'))[0]?.session.title).toBe(
      'Make it cross-browser',
    );
    expect(items.map((item) => item.turns)).toEqual([[1], [2, 3, 4], [5], [6]]);
    expect(attention.map(({ kind }) => kind)).toEqual(['no-test', 'todo', 'todo']);
  });

  it('Claude Code: failed type checks, and a CI step that was allowed to fail for a while', () => {
    const { items, attention } = journal('claude-code/v1-thinking-multiedit');
    expect(items[0]?.checks[0]).toMatchObject({ kind: 'types', result: 'passed', failedRuns: 4 });
    expect(items[0]?.weakenings).toMatchObject([
      { kind: 'allowed-failure', undoneBy: { anchor: 't2-s3-c1' } },
    ]);
    expect(attention).toEqual([]);
  });

  it('Claude Code: a commit piped through tail', () => {
    expect(journal('reported/commit-through-tail').totals.commits).toBe(1);
  });

  it('Codex: a merge shows in the item that it delivers', () => {
    expect(journal('codex/bare-legacy').items[0]).toMatchObject({
      turns: [1, 2, 4],
      deliveries: [{ kind: 'push' }, { kind: 'merge', target: '#92' }],
    });
  });

  it('Codex: a narrow pass leaves the wide failure open', () => {
    const { turns, attention, totals } = journal('codex/bare-legacy');
    expect(attention[0]).toMatchObject({ kind: 'failing-test', text: 'go test ./...', turn: 2 });
    expect(turns[0]?.pullRequests).toMatchObject([{ number: 92 }]);
    expect(totals.commits).toBe(2);
    expect(turns[2]?.request).toBe('build and restart with fix. mentin how to test afterwards');
  });

  it('Codex: a run that hung is unknown', () => {
    const { turns, totals } = journal('codex/patches-and-stdin');
    expect(results(turns[0]?.tests)).toEqual(['failed', 'unknown', 'passed']);
    expect(totals).toMatchObject({ files: 4, open: 0 });
  });

  it.each(['dsh/recorded-home', 'dsh/v0', 'claude-code', 'codex'])(
    '%s: every fact points at something that exists',
    (folder) => {
      for (const tree of treesIn(join(SAMPLES, folder))) {
        const places = subtrees(tree).flatMap(({ session }) =>
          session.turns
            .flatMap((turn) => [
              turnAnchor(turn),
              ...stepsOf(turn).map((step) => stepAnchor(turn, step)),
              ...placedCalls(turn).map(({ anchor }) => anchor),
            ])
            .map((anchor) => `${session.id} ${anchor}`),
        );
        JSON.stringify(journalSchema.parse(journalOf(tree)), (_, value) => {
          if (typeof value?.anchor === 'string')
            expect(places).toContain(`${value.session ?? tree.session.id} ${value.anchor}`);
          return value;
        });
      }
    },
  );
});
