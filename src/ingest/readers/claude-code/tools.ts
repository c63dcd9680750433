// Calls and their results, with what outlives one call: background jobs, subagents and the task list.
import { isDeepStrictEqual } from 'node:util';
import type { CardOf, TodoItem, ToolCard } from '../../../model/card.ts';
import type { Step, ToolCall } from '../../../model/step.ts';
import type { EntryOf } from '../../../model/turn.ts';
import { todoStatus } from '../cards.ts';
import { asNumber, asObject, asString, decodeArguments, flag, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { outerTagText, tagText } from '../tags.ts';
import { pendingCall, type Transcript } from '../transcript.ts';
import { cardOf } from './cards.ts';
import { blocksOf, imagesOf } from '../blocks.ts';
import { subagentId } from './ids.ts';
import type { JobReport } from './reports.ts';
import { applyError, applySuccess } from './results.ts';

/** The text of a saved output, by the path that the log gives. */
export type SavedOutputs = (path: string) => string | undefined;

interface ToolResult {
  block: JsonObject;
  details: JsonObject;
  denial?: string;
  sessionId: string;
  at: number | undefined;
}

/** The calls of one step that share an id, as a proxy may make them. Results answer them in order. */
interface Namesakes {
  step: Step;
  /** The latest. */
  call: ToolCall;
  /** `show` adds a call that its step does not have yet. */
  waiting: { call: ToolCall; show?: () => void }[];
}

const FOLLOW_UPS = new Map<string, CardOf<'shell'>['followUp']>([
  ['BashOutput', 'poll'],
  ['TaskOutput', 'poll'],
  ['AgentOutputTool', 'poll'],
  ['KillShell', 'stop'],
  ['KillBash', 'stop'],
  ['TaskStop', 'stop'],
  ['SendMessage', 'input'],
]);

const CUT = /\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\./;

export class Tools {
  #calls = new Map<string | undefined, Namesakes>();
  /** A quick result can be logged before its call. */
  #early = new Map<string | undefined, ToolResult>();
  #pending = new Set<ToolCall>();
  /** The calls that started background commands and subagents, by job or agent id. */
  #jobs = new Map<string, ToolCall>();
  #tasks = new Map<string, TodoItem>();
  #context: ReadContext;
  #savedOutputs: SavedOutputs;
  #firstFolder: string | undefined;
  #folder: string | undefined;

  constructor(context: ReadContext, savedOutputs: SavedOutputs) {
    this.#context = context;
    this.#savedOutputs = savedOutputs;
  }

  /** The shell stays where a `cd` left it, and each record says where that is. */
  moveTo(folder: string | undefined): void {
    this.#firstFolder ??= folder;
    this.#folder = folder ?? this.#folder;
  }

  /** Adds the call to its step. A copy of one that is there waits: only a second result shows that it ran too. */
  start(block: JsonObject, startedAt: number | undefined, step: Step, transcript: Transcript): ToolCall {
    const sourceId = asString(block.id);
    const tool = asString(block.name) ?? 'unknown';
    const input = decodeArguments(block.input);
    const call = pendingCall({ sourceId, tool, input, card: cardOf(tool, input), startedAt });
    if (call.card.kind === 'shell' && this.#folder !== this.#firstFolder) call.card.cwd = this.#folder;
    this.#followUp(call);
    const known = this.#calls.get(sourceId);
    const isCopy =
      known?.step === step && known.call.tool === tool && isDeepStrictEqual(known.call.input, input);
    const show = (): void => transcript.addCall(step, call);
    // An id from an earlier step is free again.
    const waiting = known?.step === step ? known.waiting : [];
    waiting.push({ call, show: isCopy ? show : undefined });
    this.#calls.set(sourceId, { call, step, waiting });
    if (isCopy) return known.call;
    show();
    this.#pending.add(call);
    const early = this.#early.get(sourceId);
    this.#early.delete(sourceId);
    if (early) this.finish(early);
    return call;
  }

  #followUp(call: ToolCall): void {
    const followUp = FOLLOW_UPS.get(call.tool);
    if (!followUp) return;
    const input = asObject(call.input);
    const job = asString(input.bash_id ?? input.shell_id ?? input.task_id ?? input.agentId ?? input.to);
    const origin = this.#jobs.get(job ?? '');
    if (origin?.card.kind === 'delegate') {
      const prompt = asString(input.message);
      call.card = { kind: 'delegate', description: origin.card.description, prompt, followUp: true };
      call.subagents = origin.subagents?.slice();
    } else if (origin?.card.kind === 'shell') {
      call.card = { kind: 'shell', command: origin.card.command, job, followUp };
    } else call.card = { kind: 'generic', target: job };
  }

  /** How many results belong to no call in the log. */
  get unpaired(): number {
    return this.#early.size;
  }

  finish(result: ToolResult, transcript?: Transcript): void {
    const { block, details, sessionId, at } = result;
    const id = asString(block.tool_use_id);
    const known = this.#calls.get(id);
    if (!known) this.#early.set(id, result);
    const next = known?.waiting.shift();
    next?.show?.();
    const call = known ? next?.call : transcript?.addLostCall(at);
    if (!call) return;
    this.#pending.delete(call);
    const blocks = blocksOf(block.content);
    call.endedAt = at;
    call.images = imagesOf(blocks, this.#context);
    call.output = withoutReminders(
      blocks.flatMap((part) => asString(part.text ?? part.tool_name) ?? []).join('\n'),
    );
    this.#restoreSaved(call, details);
    if (block.is_error === true) applyError(call, details, result.denial);
    else applySuccess(call, details);

    const { card } = call;
    if (card.kind === 'delegate') this.#finishDelegate(call, card, details, sessionId);
    else if (call.status === 'ok' && card.kind === 'generic')
      call.card = this.#taskList(call, details) ?? card;
    else if (card.kind === 'shell') {
      if (card.followUp && call.status === 'ok') finishFollowUp(call, card, details);
      else if (card.job !== undefined && !card.followUp) this.#jobs.set(card.job, call);
      if (CUT.test(call.output)) call.truncated = true;
    }
  }

  #restoreSaved(call: ToolCall, details: JsonObject): void {
    if (!call.output.startsWith('<persisted-output>')) return;
    const notice = outerTagText(call.output, 'persisted-output')!;
    const path = asString(details.persistedOutputPath) ?? /Full output saved to: (.+)/.exec(notice)?.[1];
    const saved = path === undefined ? undefined : this.#savedOutputs(path.trim());
    const heading = /^Preview \(first [^)\n]{1,20}\):\n/m.exec(notice);
    call.output = saved ?? notice.slice(heading ? heading.index + heading[0].length : 0).trim();
    call.truncated = flag(saved === undefined);
  }

  #finishDelegate(call: ToolCall, card: CardOf<'delegate'>, details: JsonObject, sessionId: string): void {
    if (call.subagents) {
      call.output = outerTagText(call.output, 'output')?.trim() ?? call.output;
      return;
    }
    const footer = call.output.lastIndexOf('agentId: ');
    const isOwnLine = footer === 0 || call.output[footer - 1] === '\n';
    const named = isOwnLine
      ? /^agentId: ([\w-]+)(?: \(|\n|$)/.exec(call.output.slice(footer))?.[1]
      : undefined;
    const agentId = asString(details.agentId) ?? named;
    if (details.status === 'async_launched' || call.output.startsWith('Async agent launched')) {
      card.background = true;
      call.output = '';
    } else if (named && named === agentId) call.output = call.output.slice(0, footer).trimEnd();
    if (agentId === undefined) return;
    call.subagents = [subagentId(agentId, sessionId)];
    this.#jobs.set(agentId, call);
  }

  /** The whole list, if the call changed it. */
  #taskList({ tool, input, output }: ToolCall, details: JsonObject): ToolCard | undefined {
    if ((tool !== 'TaskCreate' && tool !== 'TaskUpdate') || details.success === false) return undefined;
    const { subject, status, taskId } = asObject(input);
    const given = tool === 'TaskCreate' ? (asObject(details.task).id ?? /#(\w+)/.exec(output)?.[1]) : taskId;
    const id = asString(given) ?? String(asNumber(given) ?? this.#tasks.size + 1);
    const before = tool === 'TaskUpdate' ? this.#tasks.get(id) : undefined;
    if (status === 'deleted') this.#tasks.delete(id);
    else {
      this.#tasks.set(id, {
        text: asString(subject) ?? before?.text ?? `Task #${id}`,
        status: status === undefined && before ? before.status : todoStatus(status),
      });
    }
    return { kind: 'todo', items: Array.from(this.#tasks.values(), (item) => ({ ...item })) };
  }

  /** Ties a report to its subagent. A command's exit code goes to the call that started it. */
  receive({ entry, job, callId, exitCode }: JobReport): EntryOf<'report'> {
    const origin = this.#jobs.get(job ?? '') ?? this.#calls.get(callId ?? '')?.call;
    if (exitCode !== undefined && origin?.card.kind === 'shell') origin.card.exitCode = exitCode;
    return { ...entry, subagent: origin?.subagents?.[0] };
  }

  /** Gives up on the calls that have no result yet. */
  abandon(status: 'interrupted' | 'missing'): void {
    for (const call of this.#pending) call.status = status;
    this.#pending.clear();
  }
}

function withoutReminders(text: string): string {
  while (text.trimEnd().endsWith('</system-reminder>')) {
    const start = text.lastIndexOf('<system-reminder>');
    // One in the middle of a line is part of what the tool found.
    if (start < 0 || (start > 0 && text[start - 1] !== '\n')) break;
    text = text.slice(0, start).trimEnd();
  }
  return text;
}

function finishFollowUp(call: ToolCall, card: CardOf<'shell'>, details: JsonObject): void {
  const text = call.output;
  if (card.followUp === 'stop') return void (call.output = asString(details.message) ?? text);
  const job = { ...details, ...asObject(details.task) };
  const streams = ['output', 'stdout', 'stderr'];
  // The fields come before the output, which may quote such tags.
  const fields = text.split(/<(?:output|stdout|stderr)>/, 1)[0]!;
  const status = job.status ?? tagText(fields, 'status');
  if (status === undefined) return;
  card.running = flag(status === 'running');
  card.exitCode = asNumber(job.exitCode) ?? asNumber(Number.parseInt(tagText(fields, 'exit_code') ?? ''));
  call.output = streams
    .map((stream) => (job.status ? asString(job[stream]) : outerTagText(text, stream)?.trim()))
    .filter(Boolean)
    .join('\n');
}
