// Pairs calls with their outputs and events, which can come late, early or never.
import { unescape } from 'node:querystring';
import type { ToolCard } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { genericCard } from '../cards.ts';
import { asNumber, asObject, asString, asStrings, decodeArguments, nonEmpty, parseJson } from '../json.ts';
import type { JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { pendingCall, type Transcript } from '../transcript.ts';
import { cardOf, commandCard } from './cards.ts';
import { imagesOf, textsOf, toImage } from './content.ts';
import { parseOutput } from './output.ts';
import { applyEnd, applyOutput, type EndKind } from './results.ts';
import { threadId } from './rollout.ts';

/** Opaque model state, which can turn up among a call's arguments too. */
function withoutEncrypted(value: unknown): unknown {
  if (typeof value === 'string') return /^gAAAAA[\w=-]{60}[\w=-]*$/.test(value) ? undefined : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withoutEncrypted(item) ?? null);
  const entries = Object.entries(value).filter(([key]) => key !== 'encrypted_content');
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutEncrypted(item)]));
}

export class Tools {
  #calls = new Map<unknown, ToolCall>();
  /** What arrived for a call before the call itself. */
  #early = new Map<unknown, ((call: ToolCall) => void)[]>();
  #pending = new Set<ToolCall>();
  #jobs = new Map<string, ToolCall>();
  /** The latest script that has not ended. */
  #script: ToolCall | undefined;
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
    const card =
      tool === 'write_stdin'
        ? this.#stdinCard(asObject(input))
        : isMcp
          ? genericCard(input)
          : cardOf(tool, input);
    const sourceId = asString(item.call_id ?? item.id);
    const call = pendingCall({ sourceId, tool, input, card, startedAt });
    if (card.kind === 'script') this.#script = call;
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
    for (const apply of this.#early.get(sourceId) ?? []) apply(call);
    this.#early.delete(sourceId);
    return call;
  }

  #stdinCard({ session_id: id, chars }: JsonObject): ToolCard {
    const job = asString(id) ?? asNumber(id)?.toString();
    const origin = this.#jobs.get(job ?? '')?.card;
    const stdin = asString(chars) || undefined;
    const followUp = stdin === undefined ? 'poll' : stdin === '\u0003' ? 'stop' : 'input';
    return { kind: 'shell', command: origin?.kind === 'shell' ? origin.command : '', job, followUp, stdin };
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
      output.text = [output.text, ...rest].filter(Boolean).join('\n');
      if (item.type === 'tool_search_output') output.text = toolNames(item.tools).join('\n');
      applyOutput(call, output);
      call.images = nonEmpty(imagesOf(content, this.#context)) ?? call.images;
      call.endedAt = at;
      this.#pending.delete(call);
      if (output.job && !this.#jobs.has(output.job)) this.#jobs.set(output.job, call);
      if (output.exitCode !== undefined && call.card.kind === 'shell') this.#jobs.delete(call.card.job ?? '');
      if (/^Script (?!running)/.test(output.headline ?? '') || (call === this.#script && !output.headline))
        this.#script = undefined;
      if (call.tool === 'spawn_agent') linkSubagent(call, asObject(parseJson(output.text)).agent_id);
    };
    const lost = this.#calls.has(item.call_id) ? undefined : transcript.addLostCall(at);
    if (lost) apply(lost);
    this.#withCall(item.call_id, apply);
  }

  /** An event about no call in the log tells what a running script did. */
  end(kind: EndKind, event: JsonObject, at: number | undefined): void {
    if (event.source === 'user_shell') return;
    const id = event.call_id ?? event.id;
    if (this.#script && (this.#calls.get(id) ?? this.#script) === this.#script) {
      const nested = (this.#script.nested ??= []);
      const call = { ...nestedCall(kind, event, at), number: nested.length + 1 };
      nested.push(call);
      return applyEnd(call, kind, event, this.#context);
    }
    this.#withCall(id, (call) => {
      applyEnd(call, kind, event, this.#context);
      call.endedAt ??= at;
      this.#pending.delete(call);
    });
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

function nestedCall(kind: EndKind, event: JsonObject, at: number | undefined): ToolCall {
  const { secs, nanos } = asObject(event.duration);
  const duration = Math.round((asNumber(secs) ?? 0) * 1000 + (asNumber(nanos) ?? 0) / 1e6);
  const called = (tool: string, input: unknown, card: ToolCard = genericCard(input)): ToolCall => ({
    ...pendingCall({ tool, input, card, startedAt: at && at - duration }),
    endedAt: at,
  });
  if (kind === 'patch') return called('apply_patch', {});
  if (kind === 'command') {
    const cwd = asString(event.cwd);
    return called(
      'exec_command',
      { command: event.command },
      commandCard(event.command, cwd && folderOf(cwd)),
    );
  }
  const { server, tool, arguments: input } = asObject(event.invocation ?? event);
  return called(['mcp', ...asStrings([server, tool])].join('__'), withoutEncrypted(input) ?? {});
}

/** The folder may be a `file:` URL, from a system unlike this one. */
function folderOf(cwd: string): string {
  return cwd.startsWith('file://')
    ? unescape(cwd.slice('file://'.length)).replace(/^\/(?=[a-z]:)/i, '')
    : cwd;
}
