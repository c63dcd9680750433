// An assistant message: one model call, a compaction's summary, or a command that the user ran.
import type { Step } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import { callsOf } from '../../../model/walk.ts';
import { textsOf } from '../blocks.ts';
import type { Dialogue } from '../dialogue.ts';
import { asCount, asObject, asString, asTime, flag, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { readCall } from './tools.ts';

const BOOKKEEPING = new Set<unknown>(['step-start', 'step-finish', 'patch', 'snapshot', 'agent']);

const ENDS = new Map<unknown, Turn['end']>([
  [undefined, 'open'],
  ['tool-calls', 'open'],
  ['length', 'limit'],
  ['content-filter', 'blocked'],
]);

/** No count includes another. A cost of zero stands for a subscription, or a model without known prices. */
function chargeOf({ modelID, tokens, cost }: JsonObject): Pick<Step, 'model' | 'usage' | 'costUsd'> {
  const { input, output, reasoning, cache } = asObject(tokens);
  const usage = {
    input: asCount(input) ?? 0,
    output: (asCount(output) ?? 0) + (asCount(reasoning) ?? 0),
    cacheRead: asCount(asObject(cache).read) ?? 0,
    cacheWrite: asCount(asObject(cache).write) ?? 0,
  };
  return {
    model: asString(modelID),
    usage: Object.values(usage).some(Boolean) ? usage : undefined,
    costUsd: asCount(cost) || undefined,
  };
}

const errorText = (error: unknown): string | undefined =>
  asString(asObject(asObject(error).data).message ?? asObject(error).name);

export function readReply(
  dialogue: Dialogue,
  info: JsonObject,
  parts: JsonObject[],
  context: ReadContext,
): void {
  const isAborted = asObject(info.error).name === 'MessageAbortedError';
  const [startedAt, completedAt] = [dialogue.at, asTime(asObject(info.time).completed)];
  // A message is completed only once its tools have run.
  const firstTool = asObject(asObject(parts.find(({ type }) => type === 'tool')?.state).time);
  dialogue.at = asTime(firstTool.start) ?? completedAt ?? startedAt;
  const step = dialogue.step({ ...chargeOf(info), startedAt, interrupted: flag(isAborted) });
  for (const part of parts) {
    if (part.type === 'text' || part.type === 'reasoning') dialogue.say(step, part.type, part.text);
    else if (part.type === 'tool') readCall(dialogue, step, part, context);
    else if (part.type === 'retry')
      (step.attempts ??= []).push({ error: errorText(part.error), retried: true, blocks: [] });
    else if (!BOOKKEEPING.has(part.type)) dialogue.addUnknown(part.type, asString(part.text));
  }
  const hasCalls = callsOf(step).length > 0;
  // A refusal without a word for the model stops the turn.
  const isRefused = callsOf(step).some(({ approval, output }) => approval && !approval.reason && !output);
  if (isAborted || isRefused) dialogue.end('interrupted');
  else if (info.error) dialogue.end('failed', errorText(info.error));
  // Older versions log no reason for stopping.
  else if (completedAt && !hasCalls && info.finish === undefined) dialogue.end('completed');
  else dialogue.end(ENDS.get(info.finish) ?? 'completed');
}

export function readSummary(dialogue: Dialogue, info: JsonObject, parts: JsonObject[]): void {
  const summary = textsOf(parts.filter(({ type }) => type === 'text')).join('\n\n');
  dialogue.compact({ summary, error: errorText(info.error), ...chargeOf(info) });
}

export function readShellCommand(dialogue: Dialogue, parts: JsonObject[]): void {
  for (const part of parts.filter(({ type }) => type === 'tool')) {
    const { input, output } = asObject(part.state);
    const text = asString(asObject(input).command) ?? '';
    dialogue.add({ type: 'command', kind: 'shell', text, output: asString(output) });
  }
}
