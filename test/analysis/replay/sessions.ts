// Sessions with times, for the timeline's and the player's tests.
import * as fc from 'fast-check';
import type { SessionTree } from '../../../src/model/session.ts';
import type { Block, ToolCall } from '../../../src/model/step.ts';
import { call, prompt, session, shell, step, text, tree, turn } from '../../builders.ts';

export const T = Date.UTC(2026, 0, 5);

export const streamed = (value: string, startedAt: number, gaps: number[], lengths: number[]): Block => ({
  type: 'text',
  text: value,
  stream: { startedAt, gaps, lengths },
});

export const ran = (from: number, to: number, exitCode = 0): ToolCall => ({
  ...shell('make', '', exitCode),
  startedAt: T + from,
  endedAt: T + to,
});

export const delegated = (id: string, from: number, to: number) =>
  call({ kind: 'generic' } as ToolCall['card'], { subagents: [id], startedAt: T + from, endedAt: T + to });

export const exchange = (asked: number | undefined, answered: number | undefined) =>
  turn([prompt('Why?', { at: asked }), step([text('Because.')], { at: answered })]);

/** Any order, with holes and zeros. */
const anyTime = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: T, max: T + 60_000 }) },
  fc.constantFrom(undefined, 0),
);

const anyMessage = fc
  .tuple(anyTime, fc.array(fc.tuple(fc.nat(9000), fc.nat(20)), { minLength: 1, maxLength: 4 }))
  .map(([at, chunks]) =>
    at === undefined
      ? text('Whole')
      : streamed(
          'Streamed',
          at,
          chunks.slice(1).map(([gap]) => gap),
          chunks.map(([, length]) => length),
        ),
  );

const anyCall = (ids: string[]) =>
  fc
    .tuple(anyTime, anyTime, anyTime, fc.boolean(), fc.subarray(ids))
    .map(([startedAt, endedAt, inner, isScript, subagents]): ToolCall => ({
      ...shell('make'),
      startedAt,
      endedAt,
      subagents,
      nested: isScript ? [{ ...shell('ls'), startedAt, endedAt: inner }] : undefined,
    }));

function anyTurns(ids: string[]) {
  const anyStep = fc
    .tuple(fc.array(fc.oneof(anyMessage, anyCall(ids)), { maxLength: 4 }), anyTime, fc.boolean())
    .map(([blocks, at, retried]) =>
      step(blocks, {
        at,
        attempts: retried ? [{ at, blocks: [{ type: 'text', text: 'Half' }] }] : undefined,
      }),
    );
  const anyTurn = fc
    .tuple(anyTime, fc.array(anyStep, { maxLength: 3 }), fc.constantFrom('completed', 'failed'))
    .map(([at, steps, end]) => turn([prompt('Go', { at }), ...steps], { end }));
  return fc.array(anyTurn, { minLength: 1, maxLength: 3 });
}

export const anyTree: fc.Arbitrary<SessionTree> = fc
  .tuple(anyTurns(['child']), anyTurns(['grandchild']), anyTurns([]))
  .map(([main, child, grandchild]) =>
    tree(
      session(main),
      tree(session(child, { id: 'child' }), tree(session(grandchild, { id: 'grandchild' }))),
    ),
  );
