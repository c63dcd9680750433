// What the model wrote. One response is logged as a line per block, all with the same message id.
import type { Step, ToolCall } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import { asNumber, asObject, asString, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { blocksOf, imageOf, textsOf } from '../blocks.ts';
import { serverResult } from './server-tools.ts';
import type { Tools } from './tools.ts';
import type { Turns } from './turns.ts';
import { countsOtherInput, mergeUsage } from './usage.ts';

/** The replies of one turn. */
export class Replies {
  readonly turn: Turn;
  #turns: Turns;
  #tools: Tools;
  #context: ReadContext;
  #steps = new Map<unknown, { step: Step; requestId: unknown }>();
  /** The last call of each step that Claude Code runs itself, and that the model so has to wait for. */
  #awaited = new Map<Step, ToolCall>();
  /** A step that so far has only failed attempts. */
  #retrying: Step | undefined;

  constructor(turns: Turns, tools: Tools, context: ReadContext) {
    this.turn = turns.working();
    this.#turns = turns;
    this.#tools = tools;
    this.#context = context;
  }

  /** The step that a line continues. A proxy may give every response the same id. */
  stepOf(record: JsonObject): Step | undefined {
    const message = asObject(record.message);
    const { step, requestId } = this.#steps.get(message.id) ?? {};
    if (!step || requestId !== record.requestId) return undefined;
    const isAnswered = (this.#awaited.get(step)?.status ?? 'missing') !== 'missing';
    return isAnswered && countsOtherInput(step, message) ? undefined : step;
  }

  add(record: JsonObject, continued: Step | undefined): void {
    const message = asObject(record.message);
    const step = continued ?? this.#retrying ?? this.#turns.addStep();
    this.#retrying = undefined;
    if (!continued && message.id) this.#steps.set(message.id, { step, requestId: record.requestId });
    // Its later lines may be logged after the first call has run.
    if (!step.blocks.some(({ type }) => type === 'call')) step.at = this.#turns.at;
    if (!isSynthetic(message)) {
      step.model ??= asString(message.model);
      mergeUsage(step, message, record);
    }
    for (const block of blocksOf(message.content)) this.#addBlock(step, block);
    this.turn.end = endAfter(step, message.stop_reason, this.#awaited.has(step));
    this.turn.error = undefined;
  }

  addRetry(error: JsonObject): void {
    this.#retrying ??= this.#turns.addStep();
    const attempts = (this.#retrying.attempts ??= []);
    attempts.push({ error: describeApiError(error), retried: true, at: this.#turns.at, blocks: [] });
  }

  fail(message: JsonObject): void {
    const text = textOf(message);
    this.#turns.add({ type: 'notice', kind: 'error', text });
    [this.turn.end, this.turn.error, this.#retrying] = ['failed', text, undefined];
  }

  #addBlock(step: Step, block: JsonObject): void {
    const kind = asString(block.type) ?? 'untyped';
    const { at, transcript } = this.#turns;
    if (block.type === 'text' || block.type === 'thinking') {
      const text = asString(block[block.type]);
      if (text?.trim()) step.blocks.push({ type: block.type === 'text' ? 'text' : 'reasoning', text });
    } else if (kind.endsWith('tool_use')) {
      const call = this.#tools.start(block, at, step, transcript);
      if (kind === 'tool_use') this.#awaited.set(step, call);
    } else if (kind.endsWith('_tool_result')) {
      this.#tools.finish({ ...serverResult(block), sessionId: '', at });
    } else if (block.type === 'image') {
      step.blocks.push({ type: 'image', image: imageOf(block, this.#context) });
    } else if (block.type !== 'redacted_thinking') {
      this.#turns.addUnknown(`block/${kind}`, asString(block.text ?? block.content) ?? kind);
    }
  }
}

/** Written by the client in the model's place. */
const isSynthetic = ({ model }: JsonObject): boolean => model === '<synthetic>';

export const textOf = ({ content }: JsonObject): string => textsOf(blocksOf(content)).join('\n\n');

export const isFiller = (message: JsonObject): boolean =>
  isSynthetic(message) && textOf(message) === 'No response requested.';

/** How the turn stands if nothing follows. No record ends a turn, and `stop_reason` is often null. */
function endAfter(step: Step, stopReason: unknown, awaitsCall: boolean): Turn['end'] {
  if (stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded') return 'limit';
  if (stopReason === 'refusal') return 'blocked';
  if (stopReason === 'tool_use' || awaitsCall) return 'open';
  return stopReason === 'end_turn' || step.blocks.at(-1)?.type === 'text' ? 'completed' : 'open';
}

/** The status and message of an `api_error`, without its headers. */
function describeApiError(error: JsonObject): string | undefined {
  const body = asObject(error.error);
  const sources = [asObject(body.error).message, body.message, error.message, asObject(error.cause).code];
  return [asNumber(error.status), sources.map(asString).find(Boolean)].filter(Boolean).join(' ') || undefined;
}
