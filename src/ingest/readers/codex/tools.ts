// Pairs calls with their outputs and events, which can come late, early or never.
import type { ToolCard } from '../../../model/card.ts';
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
import { cardOf } from './cards.ts';
import { imagesOf, textsOf, toImage, withoutEncrypted } from './content.ts';
import { nestedCall } from './nested-call.ts';
import { parseOutput } from './output.ts';
import { applyEnd, applyOutput, type EndKind } from './results.ts';
import { threadId } from './rollout.ts';
import { addNamedCalls, addNested, ownOutput } from './scripts.ts';

const MAX_UNENDED = 20;

export class Tools {
  #calls = new Map<unknown, ToolCall>();
  /** What arrived for a call before the call itself. */
  #early = new Map<unknown, ((call: ToolCall) => void)[]>();
  #pending = new Set<ToolCall>();
  #jobs = new Map<string, ToolCall>();
  /** The latest script that has not ended. */
  #script: ToolCall | undefined;
  #lastScript: ToolCall | undefined;
  /** The scripts that have yielded, by cell id, with what they have printed. */
  #cells = new Map<string, { script: ToolCall; parts: string[] }>();
  /** The latest commands of scripts whose end is not known. */
  #unended: ToolCall[] = [];
  /** The calls with no output yet, by id. A proxy may give several the same one. */
  #unanswered = new Map<unknown, ToolCall[]>();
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
    const card = isMcp ? genericCard(input) : this.#cardOf(tool, input);
    const sourceId = asString(item.call_id ?? item.id);
    const call = pendingCall({ sourceId, tool, input, card, startedAt });
    if (card.kind === 'script') this.#script = this.#lastScript = call;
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

  #cardOf(tool: string, input: unknown): ToolCard {
    if (tool !== 'write_stdin') return cardOf(tool, input);
    const { session_id: id, chars } = asObject(input);
    const job = asString(id) ?? asNumber(id)?.toString();
    const origin = job === undefined ? undefined : (this.#jobs.get(job) ?? this.#findJob(job))?.card;
    const stdin = asString(chars) || undefined;
    const followUp = stdin === undefined ? 'poll' : stdin === '\u0003' ? 'stop' : 'input';
    return { kind: 'shell', command: origin?.kind === 'shell' ? origin.command : '', job, followUp, stdin };
  }

  /** The model can only know a job's id from a script that printed it, in whatever form. */
  #findJob(job: string): ToolCall | undefined {
    const call = this.#unended.findLast(({ output }) => output.split(/\W+/).includes(job));
    if (call?.card.kind !== 'shell' || call.card.job) return undefined;
    [call.card.job, call.card.running] = [job, true];
    this.#jobs.set(job, call);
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
      this.#noteJob(call);
      this.#scriptPrinted(call, parts, output.headline, at);
      if (call.tool === 'spawn_agent') linkSubagent(call, asObject(parseJson(output.text)).agent_id);
    };
    const lost = this.#calls.has(item.call_id) ? undefined : transcript.addLostCall(at);
    if (lost) apply(lost);
    const namesake = this.#unanswered.get(item.call_id)?.shift();
    if (namesake) apply(namesake);
    else this.#withCall(item.call_id, apply);
  }

  #noteJob(call: ToolCall): void {
    const { card } = call;
    if (card.kind !== 'shell' || card.job === undefined) return;
    if (!card.running && card.exitCode !== undefined) this.#jobs.delete(card.job);
    else if (!this.#jobs.has(card.job)) this.#jobs.set(card.job, call);
  }

  /** A script that takes long yields, and the calls that wait for its cell get the rest of its output. */
  #scriptPrinted(call: ToolCall, parts: string[], headline: string = '', at: number | undefined): void {
    const cell = String(asObject(call.input).cell_id);
    const run = call.card.kind === 'script' ? { script: call, parts: [] } : this.#cells.get(cell);
    if (!run) return;
    const all = [...run.parts, ...parts];
    this.#cells.delete(cell);
    const yielded = /^Script running(?: with cell ID (\S+))?/.exec(headline);
    if (yielded) return void this.#cells.set(yielded[1] ?? cell, { script: run.script, parts: all });
    if (this.#script === run.script) this.#script = undefined;
    const isComplete = headline === 'Script completed';
    if (!isComplete && !headline) return;
    const added = addNamedCalls(run.script, { parts: all, isComplete }, ({ tool, input }) => {
      const card = this.#cardOf(tool, input);
      const { startedAt } = run.script;
      const isShown = card.kind === 'shell' || card.kind === 'edit' || card.kind === 'todo';
      return isShown ? { ...pendingCall({ tool, input, card, startedAt }), endedAt: at } : undefined;
    });
    for (const nested of added) this.#noteJob(nested);
    const unended = added.filter(
      ({ card }) => card.kind === 'shell' && !card.followUp && card.exitCode === undefined,
    );
    this.#unended = [...this.#unended, ...unended].slice(-MAX_UNENDED);
    call.output = ownOutput(run.script, parts);
  }

  /** An event about no call in the log tells what a script did, or how a command that outlived one ended. */
  end(kind: EndKind, event: JsonObject, at: number | undefined): void {
    if (event.source === 'user_shell') return;
    const id = event.call_id ?? event.id;
    const known = this.#calls.get(id);
    const script = this.#script ?? (asString(id)?.startsWith('exec-') ? this.#lastScript : undefined);
    if (script && (known ?? script) === script) {
      const told = nestedCall(kind, event, at);
      const late = this.#takeUnended(told.card, event.process_id);
      if (late) late.endedAt = at;
      else addNested(script, told);
      return applyEnd(late ?? told, kind, event, this.#context);
    }
    this.#withCall(id, (call) => {
      applyEnd(call, kind, event, this.#context);
      call.endedAt ??= at;
      this.#pending.delete(call);
    });
  }

  /** By its process, or by its command line where the script did not print that. */
  #takeUnended(ended: ToolCard, process: unknown): ToolCall | undefined {
    if (ended.kind !== 'shell') return undefined;
    const index = this.#unended.findIndex(
      ({ card, status }) =>
        card.kind === 'shell' &&
        status === 'ok' &&
        (card.job ? card.job === process : card.command === ended.command),
    );
    return index < 0 ? undefined : this.#unended.splice(index, 1)[0];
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
    this.#script = undefined;
  }
}

/** Newer versions also address subagents by a path or name, which is no thread id. */
function linkSubagent(call: ToolCall, child: unknown): void {
  if (typeof child !== 'string' || !/^[^/]+-/.test(child)) return;
  const id = threadId(child);
  if (!call.subagents?.includes(id)) (call.subagents ??= []).push(id);
}

const toolNames = (tools: unknown): string[] => asStrings([tools].flat().map((tool) => asObject(tool).name));
