// Pairs calls with their outputs and events, which can come late, early or never.
import type { ToolCall } from '../../../model/step.ts';
import { genericCard } from '../cards.ts';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  asStrings,
  decodeArguments,
  nonEmpty,
  parseJson,
} from '../json.ts';
import type { JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { pendingCall, type Transcript } from '../transcript.ts';
import { imagesOf, textsOf, toImage, withoutEncrypted } from './content.ts';
import { parseOutput } from './output.ts';
import { Processes } from './processes.ts';
import { applyEnd, applyOutput, type EndKind } from './results.ts';
import { threadId } from './rollout.ts';

export class Tools {
  #calls = new Map<unknown, ToolCall>();
  /** What arrived for a call before the call itself. */
  #early = new Map<unknown, ((call: ToolCall) => void)[]>();
  #pending = new Set<ToolCall>();
  /** The calls with no output yet, by id. A proxy may give several the same one. */
  #unanswered = new Map<unknown, ToolCall[]>();
  #processes = new Processes();
  #context: ReadContext;

  constructor(context: ReadContext) {
    this.#context = context;
  }

  start(item: JsonObject, startedAt: number | undefined): ToolCall {
    const tool = asString(item.name) ?? asString(item.type)!.replace(/_call$/, '');
    const given =
      item.input ?? decodeArguments(item.arguments ?? item.action ?? { prompt: item.revised_prompt });
    const input = withoutEncrypted(given) ?? '';
    const isMcp = asString(item.namespace)?.startsWith('mcp__');
    const card = isMcp ? genericCard(input) : this.#processes.cardOf(tool, input);
    const sourceId = asString(item.call_id ?? item.id);
    const call = pendingCall({ sourceId, tool, input, card, startedAt });
    if (card.kind === 'script') this.#processes.startScript(call);
    if (card.kind === 'delegate' && card.followUp) {
      const { targets, ids, target, id } = asObject(input);
      for (const child of asStrings([targets, ids, target, id].flat())) linkSubagent(call, child);
    }
    if (item.type === 'web_search_call' || item.type === 'image_generation_call') {
      // These run on the server, and no output follows.
      call.status = item.status === 'failed' ? 'failed' : 'ok';
      if (typeof item.result === 'string') call.images = [toImage(item.result, this.#context)];
    } else this.#pending.add(call);
    if (sourceId === undefined) return call;
    this.#calls.set(sourceId, call);
    const namesakes = this.#unanswered.get(sourceId) ?? [];
    namesakes.push(call);
    if (!this.#early.has(sourceId)) this.#unanswered.set(sourceId, namesakes);
    for (const apply of this.#early.get(sourceId) ?? []) apply(call);
    this.#early.delete(sourceId);
    return call;
  }

  #withCall(id: unknown, apply: (call: ToolCall) => void): void {
    const call = this.#calls.get(id);
    if (call) apply(call);
    else if (this.#early.has(id)) this.#early.get(id)!.push(apply);
    else this.#early.set(id, [apply]);
  }

  output(item: JsonObject, at: number | undefined, transcript: Transcript): void {
    const apply = (call: ToolCall): void => {
      const content = asObject(item.output).content ?? item.output;
      const [first = '', ...rest] = textsOf(content);
      const output = parseOutput(first);
      const parts = [output.text, ...rest].filter(Boolean);
      output.text = (item.type === 'tool_search_output' ? toolNames(item.tools) : parts).join('\n');
      applyOutput(call, output);
      call.images = nonEmpty(imagesOf(content, this.#context)) ?? call.images;
      call.endedAt = at;
      this.#pending.delete(call);
      this.#processes.noteOutput(call, parts, output.headline, at);
      if (call.tool === 'spawn_agent') linkSubagent(call, asObject(parseJson(output.text)).agent_id);
    };
    const lost = this.#calls.has(item.call_id) ? undefined : transcript.addLostCall(at);
    if (lost) apply(lost);
    const namesake = this.#unanswered.get(item.call_id)?.shift();
    if (namesake) apply(namesake);
    else this.#withCall(item.call_id, apply);
  }

  end(kind: EndKind, event: JsonObject, at: number | undefined): void {
    if (event.source === 'user_shell') return;
    const id = event.call_id ?? event.id;
    const nested = this.#processes.nestEnd(kind, event, at, this.#calls.get(id));
    if (nested) return applyEnd(nested, kind, event, this.#context);
    this.#withCall(id, (call) => {
      applyEnd(call, kind, event, this.#context);
      call.endedAt ??= at;
      this.#pending.delete(call);
    });
  }

  /** Puts a late answer on the question that `itemId` names. False if that is not in the log. */
  answer(itemId: unknown, answers: string[]): boolean {
    const [, callId, index] = asArray(parseJson(asString(itemId) ?? ''));
    const card = this.#calls.get(callId)?.card;
    const question = card?.kind === 'question' ? card.questions[asNumber(index) ?? 0] : undefined;
    if (question) question.answers = nonEmpty(answers);
    return question !== undefined;
  }

  spawned(callId: unknown, child: unknown): void {
    this.#withCall(callId, (call) => {
      linkSubagent(call, child);
      if (child && this.#pending.delete(call)) call.status = 'ok';
    });
  }

  endTurn(wasInterrupted: boolean): void {
    if (wasInterrupted) for (const call of this.#pending) call.status = 'interrupted';
    this.#pending.clear();
    this.#unanswered.clear();
    this.#processes.endTurn();
  }
}

/** Newer versions also address subagents by a path or name, which is no thread id. */
function linkSubagent(call: ToolCall, child: unknown): void {
  if (typeof child !== 'string' || !/^[^/]+-/.test(child)) return;
  const id = threadId(child);
  if (!call.subagents?.includes(id)) (call.subagents ??= []).push(id);
}

const toolNames = (tools: unknown): string[] => asStrings([tools].flat().map((tool) => asObject(tool).name));
