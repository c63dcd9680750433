// Pairs tool calls with their approvals, nested calls and results.
import type { Step, ToolCall } from '../../../model/step.ts';
import { asObject, asObjects, asString, decodeArguments, flag, type JsonObject } from '../json.ts';
import { describeTool } from './cards.ts';
import { textOf, type ImageReader } from './content.ts';
import { applyJobEnd, Jobs } from './shell.ts';

export interface ToolResult {
  content: unknown;
  isError: boolean;
  code?: unknown;
  meta: JsonObject;
}

/** Both the flat form of format 4 and the wrapped and bare forms before it. */
export function resultOf(data: JsonObject): ToolResult & { callId: unknown } {
  const message = asObject(data.message ?? data);
  const body = asObjects(message.content).find(({ type }) => type === 'tool-result') ?? message;
  return {
    callId: body.toolCallId ?? asObject(message.source).callId ?? data.callId,
    content: body.content,
    isError: body.isError === true,
    code: asObject(data.error).code,
    meta: asObject(data.meta),
  };
}

/** Written on resuming after a crash, so its time says nothing about the call. */
export const isRepair = ({ code }: ToolResult): boolean =>
  code === 'TOOL_OUTCOME_UNKNOWN' || code === 'TOOL_NOT_STARTED';

/** The calls of one step that share an id: providers leave ids empty or reuse them, so order decides. */
interface Namesakes {
  calls: ToolCall[];
  started: number;
  answered: number;
}

const MAX_NESTING = 8;

export class Calls {
  /** Every call that has ended, in order, with the name that its result gave to a subagent. */
  readonly ended: { call: ToolCall; name?: string }[] = [];
  /** The working folder, once it is no longer the session's own. */
  cwd?: string;
  #readImages: ImageReader;
  #jobs = new Jobs();
  #steps = new Map<Step, { count: number; byId: Map<unknown, Namesakes> }>();
  #open = new Set<ToolCall>();
  #latest = new Map<unknown, { call: ToolCall; depth: number }>();
  #latestOfTool = new Map<unknown, ToolCall>();
  #approvals = new Map<unknown, NonNullable<ToolCall['approval']>>();

  #jobCalls = new Map<unknown, ToolCall | undefined>();
  /** How a job ended, where that was logged before its call's result. */
  #jobEnds = new Map<ToolCall, JsonObject>();

  constructor(readImages: ImageReader) {
    this.#readImages = readImages;
  }

  /** The model asked for a call, which counts as skipped until it starts. */
  request(step: Step, id: unknown, { name, arguments: input }: JsonObject): ToolCall {
    const namesakes = this.#namesakes(step, id);
    const call = this.#create(++this.#steps.get(step)!.count, name, input);
    namesakes.calls.push(call);
    step.blocks.push(call);
    return call;
  }

  start(step: Step, data: JsonObject, time: number | undefined): void {
    const namesakes = this.#namesakes(step, data.callId);
    const call = namesakes.calls[namesakes.started++] ?? this.request(step, data.callId, data);
    this.#begin(call, data.callId, 0, time);
  }

  end(step: Step, result: ToolResult & { callId: unknown }, time: number | undefined): void {
    const namesakes = this.#namesakes(step, result.callId);
    if (namesakes.calls.length === 0) this.request(step, result.callId, {});
    const waiting = namesakes.calls[namesakes.answered];
    if (waiting) namesakes.started = Math.max(namesakes.started, ++namesakes.answered);
    const call = waiting ?? namesakes.calls.at(-1)!;
    // A second result counts only where the first was a guess made after a crash.
    if (waiting || call.status === 'interrupted') this.#settle(call, result, time);
  }

  /** A call made by a script. Undefined if the script's own call is lost. */
  startNested(data: JsonObject, time: number | undefined): ToolCall | undefined {
    const named = this.#latest.get(data.parentCallId);
    const parent = named && named.depth < MAX_NESTING ? named : this.#latest.get(data.rootCallId);
    if (!parent || parent.depth >= MAX_NESTING) return undefined;
    const siblings = (parent.call.nested ??= []);
    const call = this.#create(siblings.length + 1, data.name, data.arguments);
    siblings.push(call);
    this.#begin(call, data.subCallId, parent.depth + 1, time);
    return call;
  }

  endNested(data: JsonObject, time: number | undefined): void {
    const known = this.#latest.get(data.subCallId);
    const call = known?.depth && this.#open.has(known.call) ? known.call : this.startNested(data, undefined);
    if (call) this.#settle(call, resultOf(data), time);
  }

  /** The call that last started with this tool, while it has no result. */
  running(tool: unknown): ToolCall | undefined {
    const call = this.#latestOfTool.get(tool);
    return call && this.#open.has(call) ? call : undefined;
  }

  /** The call that last started with this id. */
  byId(id: unknown): ToolCall | undefined {
    return this.#latest.get(id)?.call;
  }

  /** Noted now, since the call's id may be reused before its job ends. */
  registerJob({ jobId, toolCall }: JsonObject): void {
    this.#jobCalls.set(jobId, this.byId(asObject(toolCall).callId));
  }

  settleJob(data: JsonObject): void {
    const call = this.#jobCalls.get(data.jobId) ?? this.byId(asObject(data.toolCall).callId);
    if (call && this.#open.has(call)) this.#jobEnds.set(call, data);
    else if (call) applyJobEnd(call.card, data);
  }

  askApproval({ id, callId, toolName, reason }: JsonObject): void {
    const call = (callId ? this.byId(callId) : undefined) ?? this.running(toolName);
    if (!call) return;
    call.approval = { outcome: 'pending', reason: asString(reason) };
    this.#approvals.set(id, call.approval);
  }

  decideApproval({ id, outcome }: JsonObject): void {
    const approval = this.#approvals.get(id);
    if (!approval) return;
    if (asString(outcome)?.startsWith('allowed')) approval.outcome = 'allowed';
    else approval.outcome = outcome === 'rejected' || outcome === 'unavailable' ? 'denied' : 'cancelled';
  }

  /** Gives cards to the calls that have no result. */
  close(): void {
    for (const call of this.#open) {
      const use = { args: asObject(call.input), meta: {}, jobs: this.#jobs, cwd: this.cwd };
      call.card = describeTool(call.tool, use).card;
      this.ended.push({ call });
    }
    this.#open.clear();
  }

  #namesakes(step: Step, id: unknown): Namesakes {
    if (!this.#steps.has(step)) this.#steps.set(step, { count: 0, byId: new Map() });
    const { byId } = this.#steps.get(step)!;
    const key = asString(id) ?? '';
    if (!byId.has(key)) byId.set(key, { calls: [], started: 0, answered: 0 });
    return byId.get(key)!;
  }

  #create(number: number, name: unknown, input: unknown): ToolCall {
    const call: ToolCall = {
      type: 'call',
      number,
      tool: asString(name) || 'unknown',
      input: decodeArguments(input),
      status: 'skipped',
      card: { kind: 'generic' },
      output: '',
    };
    this.#open.add(call);
    return call;
  }

  #begin(call: ToolCall, id: unknown, depth: number, time: number | undefined): void {
    call.status = 'missing';
    call.startedAt = time;
    this.#latest.set(id, { call, depth });
    this.#latestOfTool.set(call.tool, call);
  }

  #settle(call: ToolCall, result: ToolResult, time: number | undefined): void {
    const whole = textOf(result.content);
    const text = withoutSpillNotice(whole);
    const { card, output, truncated } = describeTool(call.tool, {
      args: asObject(call.input),
      text: result.isError ? undefined : text,
      meta: result.meta,
      jobs: this.#jobs,
      cwd: this.cwd,
    });
    call.card = card;
    if (this.#jobEnds.has(call)) applyJobEnd(card, this.#jobEnds.get(call)!);
    call.status = statusOf(call, result);
    if (card.kind === 'plan' && call.status === 'denied') card.approved = false;
    else if (call.status === 'denied') call.approval ??= { outcome: 'denied' };
    call.output = output ?? text;
    call.truncated = truncated ?? flag(text.length < whole.length);
    call.images = this.#readImages(result.content);
    call.endedAt = isRepair(result) ? undefined : time;
    this.#open.delete(call);
    this.ended.push({ call, name: asString(result.meta.name) });
  }
}

function statusOf(call: ToolCall, { isError, code }: ToolResult): ToolCall['status'] {
  if (!isError) return 'ok';
  if (call.status === 'skipped') return 'skipped';
  if (call.approval?.outcome === 'denied') return 'denied';
  if (/(DENIED|BLOCKED)$/.test(asString(code) ?? '') && call.card.kind === 'shell') return 'denied';
  const wasStopped = /ABORTED|CANCELLED|^TOOL_(OUTCOME_UNKNOWN|NOT_STARTED)$/.test(asString(code) ?? '');
  if (wasStopped || call.approval?.outcome === 'cancelled') return 'interrupted';
  // When the user chooses to keep planning, DSH logs an error without a code.
  return call.card.kind === 'plan' && code === undefined ? 'denied' : 'failed';
}

/** The file that the notice names is in a temporary folder, and is never opened. */
function withoutSpillNotice(text: string): string {
  if (!text.endsWith(')')) return text;
  const start = text.lastIndexOf('\n') + 1;
  const isNotice = /^\(Omitted \d+ bytes\. Full formatted result stored at: /.test(text.slice(start));
  return isNotice ? text.slice(0, start).trimEnd() : text;
}
