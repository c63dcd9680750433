// Checks sessions against the facts.json that comes with each real sample.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../../../src/model/session.ts';
import type { ToolCall } from '../../../src/model/step.ts';
import type { Turn } from '../../../src/model/turn.ts';
import { callsOf, stepsOf } from '../../../src/model/walk.ts';
import { hasSamples, SAMPLES } from '../../folders.ts';

export const casesOf = (kind: string) =>
  hasSamples
    ? readdirSync(join(SAMPLES, kind), { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map(({ name }) => [name, join(SAMPLES, kind, name)] as const)
    : [];

export const readJson = (folder: string, name: string) =>
  JSON.parse(readFileSync(join(folder, name), 'utf8'));

export const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.values(typeof value === 'object' ? (value ?? {}) : {}).flatMap(stringsIn);

export const entriesOf = ({ turns }: Pick<Session, 'turns'>) => turns.flatMap((turn) => turn.entries);
export const callsIn = ({ turns }: Pick<Session, 'turns'>) => turns.flatMap(stepsOf).flatMap(callsOf);

const isError = ({ status, card, nested = [] }: ToolCall): boolean =>
  status === 'failed' ||
  status === 'denied' ||
  (card.kind === 'shell' && Boolean(card.exitCode)) ||
  nested.some(isError);

export function factsOf(turns: Turn[], countTasks = false) {
  const entries = entriesOf({ turns });
  const prompts = entries
    .filter((entry) => entry.type === 'prompt')
    .filter(({ from }) => countTasks || from === 'human');
  const steps = turns.flatMap(stepsOf);
  const calls = callsIn({ turns });
  const byTool = Map.groupBy(calls, ({ tool }) => tool);
  return {
    prompts: prompts.length,
    prompt_starts: prompts.map(({ text }) =>
      [...text.replace(/\s+/g, ' ').trim()].slice(0, 60).join('').trim(),
    ),
    tool_calls: Object.fromEntries(Array.from(byTool, ([tool, named]) => [tool, named.length])),
    tool_calls_total: calls.length,
    failed_tool_calls: calls.filter(isError).length,
    reasoning_blocks_with_text: steps
      .flatMap((step) => step.blocks)
      .filter(({ type }) => type === 'reasoning').length,
    output_tokens: steps.reduce((sum, step) => sum + (step.usage?.output ?? 0), 0),
  };
}

/** The same facts, as `countSession` names them. */
export const statsOf = (facts: any) => ({
  prompts: facts.prompts,
  reasoningBlocks: facts.reasoning_blocks_with_text,
  toolCalls: facts.tool_calls_total,
});

/** Each turn's entry types. */
export const shapeOf = ({ turns }: Session) =>
  turns.map(({ entries }) => entries.map(({ type }) => type).join(' '));
