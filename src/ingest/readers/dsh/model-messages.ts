// What the model wrote: messages, and the attempts that failed before them.
import { addUsage } from '../../../model/stats.ts';
import type { Attempt, Step } from '../../../model/step.ts';
import { asObject, asObjects, asString } from '../json.ts';
import { failureText, usageFrom } from './content.ts';
import type { Handler, LogState } from './state.ts';
import { Draft } from './stream.ts';

function addAttempt(step: Step, attempt: Attempt): void {
  (step.attempts ??= []).push(attempt);
}

/** Loose chunks that no message followed were a failed attempt. */
export function closeStream(state: LogState): void {
  if (state.streaming) addAttempt(state.streaming.step, state.streaming.draft.toAttempt());
  state.streaming = undefined;
}

export const onChunk: Handler = (state, { row, data, time }) => {
  const step = state.timeline.stepOf(data, time);
  if (state.streaming?.step !== step || state.streaming.draft.finished) closeStream(state);
  state.streaming ??= { step, draft: new Draft() };
  state.streaming.draft.add(row, data);
  state.timeline.markWork(time);
};

export const onAttempt: Handler = ({ timeline }, { data, time }) => {
  addAttempt(timeline.stepOf(data, time), Draft.of(data.stream).toAttempt(time));
  timeline.markWork(time);
};

export const onRetry: Handler = (state, { data, time }) => {
  closeStream(state);
  const step = state.timeline.stepOf(data, time);
  // A request that failed outright streamed nothing.
  if (step.attempts?.at(-1)?.retried ?? !step.attempts) addAttempt(step, { at: time, blocks: [] });
  const attempt = step.attempts!.at(-1)!;
  attempt.retried = true;
  attempt.error ??= failureText(data.failure);
};

export const onAssistantMessage: Handler = (state, { data, time, replaces }) => {
  if (replaces) return undefined;
  const { timeline, calls } = state;
  const step = timeline.stepOf(data, time);
  const message = asObject(data.message ?? data);
  if (state.streaming?.step !== step) closeStream(state);
  const draft = state.streaming?.draft ?? Draft.of(data.stream);
  state.streaming = undefined;
  const rhythms = { text: draft.rhythms('text').values(), reasoning: draft.rhythms('reasoning').values() };

  for (const block of asObjects(message.content)) {
    const { type } = block;
    const text = asString(block.text);
    if (type === 'text' || type === 'reasoning') {
      if (text) step.blocks.push({ type, text, stream: rhythms[type].next().value });
    } else if (type === 'tool-call') calls.request(step, block.id, block);
    else if (type === 'image') step.blocks.push({ type, image: state.readImages([block])![0]! });
    else {
      state.unknown.add(`block:${asString(type)}`);
      if (text) step.blocks.push({ type: 'text', text });
    }
  }

  const usage = usageFrom(data.usage);
  if (usage) step.usage = step.usage ? addUsage(step.usage, usage) : usage;
  step.model = asString(asObject(message.source ?? data.provenance).model) ?? step.model;
  step.at = time;
  if (data.interrupted === true) step.interrupted = true;
  // An overflow is retried after a compaction, with no event to say so.
  for (const attempt of step.attempts ?? []) attempt.retried = true;
  timeline.markAnswered();
  timeline.markWork(time);
  return step;
};
