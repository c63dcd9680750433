// Calls and their results, with what outlives one call: background commands and the todo list.
import type { CardOf } from '../../../model/card.ts';
import type { Step, ToolCall } from '../../../model/step.ts';
import type { EntryOf } from '../../../model/turn.ts';
import type { Dialogue } from '../dialogue.ts';
import { asNumber, asObject, asString, flag, type JsonObject } from '../json.ts';
import { deny, takeRemark } from '../results.ts';
import type { Attachments } from './attachments.ts';
import { applySuccess } from './results.ts';
import { TodoTable } from './todos.ts';

/** What the agents of one log share. */
export interface Links {
  attachments: Attachments;
  subagentId(agentId: unknown): string | undefined;
}

const FOLLOW_UPS = { read: 'poll', write: 'input', stop: 'stop' } as const;
const EXITED =
  /\n?<(?:shellId: \S+ completed|exited|command with id: \S+ exited) with exit code (-?\d{1,10})>\s*$/;
const RUNNING = /\n?<command (?:with|started in) [^<>]*?[Ii]d: ([\w.-]+)[^<>]*>\s*$/;

export class Tools {
  #dialogue: Dialogue;
  #links: Links;
  #todos = new TodoTable();
  #jobs = new Map<unknown, CardOf<'shell'>>();
  /** The shell commands that the user ran. */
  #commands = new Map<unknown, EntryOf<'command'>>();

  constructor(dialogue: Dialogue, links: Links) {
    this.#dialogue = dialogue;
    this.#links = links;
  }

  startCommand({ toolCallId, arguments: input }: JsonObject): void {
    const text = asString(asObject(input).command) ?? '';
    this.#commands.set(toolCallId, this.#dialogue.add({ type: 'command', kind: 'shell', text }));
  }

  /** Adds the call if no message has asked for it. */
  start({ toolCallId, toolName, arguments: input }: JsonObject, step: () => Step): void {
    if (this.#commands.has(toolCallId)) return;
    const call =
      this.#dialogue.waiting(toolCallId) ?? this.#dialogue.call(step(), toolCallId, toolName, input);
    call.startedAt = this.#dialogue.at;
  }

  decide({ toolCallId, result }: JsonObject): void {
    const call = this.#dialogue.waiting(toolCallId);
    const { kind, feedback } = asObject(result);
    if (!call || typeof kind !== 'string') return;
    if (kind.startsWith('denied')) deny(call, asString(feedback));
    else call.approval = { outcome: kind === 'cancelled' ? 'cancelled' : 'allowed' };
  }

  finish(data: JsonObject): void {
    const [result, error] = [asObject(data.result), asObject(data.error)];
    const output = asString(result.content ?? error.message ?? data.error) ?? '';
    const loggedCode = asNumber(asObject(data.shellExecution).exitCode);
    const command = this.#commands.get(data.toolCallId);
    if (command) {
      const printed = { output };
      const code = takeRemark(printed, EXITED)?.[1];
      const exitCode = loggedCode ?? (code ? Number(code) : undefined);
      return void Object.assign(command, printed, { exitCode, failed: flag(exitCode || !data.success) });
    }
    const call = this.#dialogue.answer(data.toolCallId, data.success ? 'ok' : 'failed', output);
    if (!call) return;
    call.images = this.#links.attachments.images(result.binaryResultsForLlm);
    call.truncated = flag(output.startsWith('Output too large to read at once'));
    this.#followUp(call);
    if (data.success) {
      if (call.card.kind === 'shell') this.#finishShell(call, call.card, loggedCode);
      if (call.tool === 'sql') call.card = this.#todos.run(asObject(call.input).query) ?? call.card;
      applySuccess(call, data);
    } else if (call.approval?.outcome === 'denied' || error.code === 'denied' || error.code === 'rejected')
      deny(call, call.approval?.reason);
    else if (
      call.approval?.outcome === 'cancelled' ||
      /^(The operation was|Operation) (aborted|cancelled)/.test(output)
    )
      call.status = 'interrupted';
  }

  #followUp(call: ToolCall): void {
    const [, verb, target] = /^(read|write|stop)_(bash|powershell|agent)$/.exec(call.tool) ?? [];
    if (!verb) return;
    const input = asObject(call.input);
    const job = asString(input.shellId ?? input.sessionId);
    const command = this.#jobs.get(job)?.command;
    if (target === 'agent') {
      const subagent = this.#links.subagentId(input.agent_id);
      call.card = { kind: 'delegate', prompt: asString(input.message), followUp: true };
      if (subagent) call.subagents = [subagent];
    } else if (command !== undefined) {
      const followUp = FOLLOW_UPS[verb as keyof typeof FOLLOW_UPS];
      call.card = { kind: 'shell', command, job, followUp, stdin: asString(input.input) };
    }
  }

  #finishShell(call: ToolCall, card: CardOf<'shell'>, loggedCode: number | undefined): void {
    const code = takeRemark(call, EXITED)?.[1];
    card.exitCode = loggedCode ?? (code ? Number(code) : undefined);
    const job = card.exitCode === undefined && card.followUp !== 'stop' && takeRemark(call, RUNNING)?.[1];
    if (!job) return;
    [card.job, card.running] = [job, true];
    if (!card.followUp) this.#jobs.set(job, card);
  }

  /** A background command's exit code goes to the call that started it. */
  endJob(job: unknown, exitCode: number | undefined): void {
    const card = this.#jobs.get(job);
    if (card) card.exitCode = exitCode;
  }
}
