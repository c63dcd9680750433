// What the model wrote. One response is logged as a line per block, all with the same message id.
import type { Usage } from '../../../model/primitives.ts';
import type { Step } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import { asNumber, asObject, asString, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { blocksOf, imageOf, textsOf } from './content.ts';
import type { Tools } from './tools.ts';
import type { Turns } from './turns.ts';

/** The replies of one turn. */
export class Replies {
  readonly turn: Turn;
  #turns: Turns;
  #tools: Tools;
  #context: ReadContext;
  #steps = new Map<unknown, Step>();
  /** A step that so far has only failed attempts. */
  #retrying: Step | undefined;

  constructor(turns: Turns, tools: Tools, context: ReadContext) {
    this.turn = turns.working();
    this.#turns = turns;
    this.#tools = tools;
    this.#context = context;
  }

  continues({ id }: JsonObject): boolean {
    return Boolean(id) && this.#steps.has(id);
  }

  add(message: JsonObject): void {
    const step = this.continues(message)
      ? this.#steps.get(message.id)!
      : (this.#retrying ?? this.#turns.addStep());
    this.#retrying = undefined;
    this.#steps.set(message.id, step);
    // Its later lines may be logged after the first call has run.
    if (!step.blocks.some(({ type }) => type === 'call')) step.at = this.#turns.at;
    if (!isSynthetic(message)) {
      step.model ??= asString(message.model);
      mergeUsage(step, message.usage);
    }
    for (const block of blocksOf(message.content)) this.#addBlock(step, block);
    [this.turn.end, this.turn.error] = [endAfter(step, message.stop_reason), undefined];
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
    if (block.type === 'text' || block.type === 'thinking') {
      const text = asString(block[block.type]);
      if (text?.trim()) step.blocks.push({ type: block.type === 'text' ? 'text' : 'reasoning', text });
    } else if (block.type === 'tool_use') {
      const call = this.#tools.start(block, this.#turns.at);
      if (call) this.#turns.transcript.addCall(step, call);
    } else if (block.type === 'image') {
      step.blocks.push({ type: 'image', image: imageOf(block, this.#context) });
    } else if (block.type !== 'redacted_thinking') {
      const kind = asString(block.type) ?? 'untyped';
      this.#turns.addUnknown(`block/${kind}`, asString(block.text) ?? `A block of type ${kind}`);
    }
  }
}

/** Written by the client in the model's place. */
const isSynthetic = ({ model }: JsonObject): boolean => model === '<synthetic>';

export const textOf = ({ content }: JsonObject): string => textsOf(blocksOf(content)).join('\n\n');

export const isFiller = (message: JsonObject): boolean =>
  isSynthetic(message) && textOf(message) === 'No response requested.';

/** Every line repeats the usage, and its output count may grow. */
function mergeUsage(step: Step, logged: unknown): void {
  if (!logged) return;
  const fields = asObject(logged);
  const most = (key: keyof Usage, field: string): number =>
    Math.max(step.usage?.[key] ?? 0, asNumber(fields[field]) ?? 0);
  step.usage = {
    input: most('input', 'input_tokens'),
    output: most('output', 'output_tokens'),
    cacheRead: most('cacheRead', 'cache_read_input_tokens'),
    cacheWrite: most('cacheWrite', 'cache_creation_input_tokens'),
  };
}

/** How the turn stands if nothing follows. No record ends a turn, and `stop_reason` is often null. */
function endAfter(step: Step, stopReason: unknown): Turn['end'] {
  if (stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded') return 'limit';
  if (stopReason === 'refusal') return 'blocked';
  if (stopReason === 'tool_use' || step.blocks.some(({ type }) => type === 'call')) return 'open';
  return stopReason === 'end_turn' || step.blocks.at(-1)?.type === 'text' ? 'completed' : 'open';
}

/** The status and message of an `api_error`, without its headers. */
function describeApiError(error: JsonObject): string | undefined {
  const body = asObject(error.error);
  const sources = [asObject(body.error).message, body.message, error.message, asObject(error.cause).code];
  return [asNumber(error.status), sources.map(asString).find(Boolean)].filter(Boolean).join(' ') || undefined;
}
