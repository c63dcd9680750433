// Calls and their results, with what outlives one call: background jobs, subagents and the task list.
import type { CardOf, TodoItem, ToolCard } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import type { EntryOf } from '../../../model/turn.ts';
import { todoStatus } from '../cards.ts';
import { asNumber, asObject, asString, decodeArguments, flag, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { outerTagText, tagText } from '../tags.ts';
import { pendingCall, type Transcript } from '../transcript.ts';
import { cardOf } from './cards.ts';
import { blocksOf, imagesOf } from './content.ts';
import { subagentId } from './ids.ts';
import { applyError, applySuccess } from './results.ts';

/** The text of a saved output, by the path that the log gives. */
export type SavedOutputs = (path: string) => string | undefined;

interface ToolResult {
  block: JsonObject;
  details: JsonObject;
  sessionId: string;
  at: number | undefined;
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
  #calls = new Map<string, ToolCall>();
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

  /** Undefined for a call that was seen before. */
  start(block: JsonObject, startedAt: number | undefined): ToolCall | undefined {
    const sourceId = asString(block.id);
    if (sourceId !== undefined && this.#calls.has(sourceId)) return undefined;
    const tool = asString(block.name) ?? 'unknown';
    const input = decodeArguments(block.input);
    const call = pendingCall({ sourceId, tool, input, card: cardOf(tool, input), startedAt });
    if (call.card.kind === 'shell' && this.#folder !== this.#firstFolder) call.card.cwd = this.#folder;
    this.#followUp(call);
    if (sourceId !== undefined) this.#calls.set(sourceId, call);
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
    if (!this.#calls.has(id ?? '')) this.#early.set(id, result);
    const call = this.#calls.get(id ?? '') ?? transcript?.addLostCall(at);
    if (!call) return;
    if (call.status !== 'missing' && call.endedAt !== undefined) return;
    this.#pending.delete(call);
    const blocks = blocksOf(block.content);
    call.endedAt = at;
    call.images = imagesOf(blocks, this.#context);
    call.output = withoutReminders(
      blocks.flatMap((part) => asString(part.text ?? part.tool_name) ?? []).join('\n'),
    );
    this.#restoreSaved(call, details);
    if (block.is_error === true) applyError(call, details);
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

  /** What a `<task-notification>` reports. A command's exit code also goes to the call that started it. */
  notify(text: string, at: number | undefined): EntryOf<'report'> {
    const origin =
      this.#jobs.get(tagText(text, 'task-id') ?? '') ?? this.#calls.get(tagText(text, 'tool-use-id') ?? '');
    const summary = tagText(text, 'summary') ?? `Background task ${tagText(text, 'status') ?? 'ended'}`;
    const exitCode = /exit code:? (-?\d{1,10})\)?$/.exec(summary)?.[1];
    if (exitCode && origin?.card.kind === 'shell') origin.card.exitCode = Number(exitCode);
    const result = outerTagText(text, 'result');
    return {
      type: 'report',
      label: result && summary,
      text: result || summary,
      subagent: origin?.subagents?.[0],
      at,
    };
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
