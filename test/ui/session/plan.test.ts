import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { settle } from '../../../src/analysis/export/choices.ts';
import { select } from '../../../src/analysis/export/select.ts';
import type { SessionTree } from '../../../src/model/session.ts';
import type { Turn } from '../../../src/model/turn.ts';
import { sessionData } from '../../../src/site/publish/session-data.ts';
import { partialView, planOf } from '../../../src/ui/session/plan.ts';
import { TurnView } from '../../../src/ui/transcript/TurnView.tsx';
import { createView, type TranscriptView } from '../../../src/ui/transcript/view.ts';
import { call, prompt, session, shell, step, turn } from '../../builders.ts';

const OPTIONS = { language: 'en', root: '../../' } as const;

/** Large enough to be a batch of its own, with characters of several bytes. */
const large = (...calls: Parameters<typeof step>[0]) =>
  turn([prompt('继续 🙂'), step([shell('cat log', 'é'.repeat(150_000)), ...calls])], { end: 'open' });
const delegate = (followUp?: true) => call({ kind: 'delegate', followUp }, { subagents: ['child'] });
const write = call({ kind: 'write', path: 'src/a.ts', content: 'one\ntwo\n' });

const tree: SessionTree = {
  session: session(
    [
      large(shell('npm test', 'Tests  1 failed (1)', 1), delegate()),
      large(delegate(true)),
      large(shell('npm test', 'Tests  1 passed (1)')),
    ],
    { running: true },
  ),
  children: [{ session: session([turn([step([write])])], { id: 'child' }), children: [] }],
};

test('turns drawn from their own bytes are the same as those drawn with the whole session', () => {
  const view = createView(tree, OPTIONS);
  const { content, layout } = sessionData(select({ tree, version: '1' }, settle({ format: 'json' })));
  const plan = JSON.parse(JSON.stringify(planOf(view, layout, 0))) as ReturnType<typeof planOf>;
  const draw = (from: TranscriptView) =>
    from.tree.session.turns.map((each) => renderToString(h(TurnView, { view: from, turn: each })));
  const drawn = plan.batches.flatMap(({ start, end }) => {
    const turns = JSON.parse(`[${new TextDecoder().decode(content.subarray(start, end))}]`) as Turn[];
    return draw(partialView(plan, turns, OPTIONS));
  });
  expect([plan.size, plan.batches.length]).toEqual([content.length, 3]);
  expect(drawn).toEqual(draw(view));
  expect(drawn[0]).toMatch(/\+2[^]*Passed later[^]*data-subagent/);
});
