// The events of one agent: the session's own, or a subagent's.
import type { Usage } from '../../../model/primitives.ts';
import type { Step } from '../../../model/step.ts';
import type { Prompt } from '../../../model/turn.ts';
import { Dialogue } from '../dialogue.ts';
import { asNumber, asObject, asObjects, asString, type JsonObject } from '../json.ts';
import { outerTagText } from '../tags.ts';
import { contextEntry } from '../transcript.ts';
import { cardOf } from './cards.ts';
import { Tools, type Links } from './tools.ts';
import { outputOf, usageOf } from './usage.ts';

/** Settings, progress, and whole copies of the conversation. */
const BOOKKEEPING =
  /^(session|subagent|assistant|hook|model|permission|skill|mcp|tool_search|external_tool|human_response)\.|^system\.message$/;

export class Thread {
  readonly dialogue: Dialogue;
  /** The only sign of the working folder in the oldest logs. */
  trustedFolder: string | undefined;
  #links: Links;
  #tools: Tools;
  #isSubagent: boolean;
  #model: string | undefined;
  /** The model call under way, which may log several messages. */
  #step: Step | undefined;
  /** Logged before the message that it is for. */
  #usage: Usage | undefined;

  constructor(from: Prompt['from'], links: Links) {
    this.dialogue = new Dialogue(cardOf, from);
    this.#links = links;
    this.#tools = new Tools(this.dialogue, links);
    this.#isSubagent = from === 'agent';
  }

  read(type: string, data: JsonObject, id: string | undefined): unknown {
    const { dialogue } = this;
    switch (type) {
      case 'user.message':
        this.#step = undefined;
        return this.#readUserMessage(data, id);
      case 'assistant.turn_start':
      case 'assistant.turn_end':
        return (this.#step = undefined);
      case 'assistant.message':
        return this.#readReply(data);
      case 'assistant.reasoning':
        return this.#addReasoning(data.content);
      case 'session.usage_record':
        return this.#readUsage(asObject(data.usage));
      case 'session.model_change':
        return (this.#model = asString(data.newModel));
      case 'tool.user_requested':
        return this.#tools.startCommand(data);
      case 'tool.execution_start':
        return this.#tools.start(data, () => this.#currentStep());
      case 'tool.execution_complete':
        return this.#tools.finish(data);
      case 'permission.completed':
        return this.#tools.decide(data);
      case 'abort':
        return dialogue.isWorking && dialogue.end('interrupted');
      case 'session.error':
      case 'subagent.failed': {
        const text = asString(data.message ?? data.error) ?? '';
        return dialogue.isWorking
          ? dialogue.end('failed', text)
          : dialogue.add({ type: 'notice', kind: 'error', text });
      }
      case 'session.task_complete':
        return dialogue.end(data.outcome === 'blocked' ? 'blocked' : 'completed');
      case 'session.compaction_complete':
        return this.#readCompaction(data);
      case 'session.mode_changed': {
        const topic = data.newMode === 'plan' ? 'plan-on' : data.previousMode === 'plan' && 'plan-off';
        return topic && dialogue.add({ type: 'notice', kind: 'mode', topic, text: '' });
      }
      case 'session.info':
        return (this.trustedFolder ??= /^Folder (.+) has been added to trusted/.exec(
          asString(data.message) ?? '',
        )?.[1]);
      case 'skill.invoked':
        return dialogue.add(contextEntry('skill', asString(data.name)));
      case 'system.notification':
        return this.#readNotification(data);
      default:
        return BOOKKEEPING.test(type) || dialogue.addUnknown(type, asString(data.content));
    }
  }

  #readUserMessage(data: JsonObject, id: string | undefined): unknown {
    const { dialogue } = this;
    const [text, source] = [asString(data.content) ?? '', asString(data.source)];
    if (data.isAutopilotContinuation) return dialogue.add(contextEntry('continuation'));
    if (source?.startsWith('skill'))
      return dialogue.add(contextEntry('skill', source.slice('skill-'.length)));
    if (source && source !== 'user' && !(this.#isSubagent && source.startsWith('agent')))
      return dialogue.add(contextEntry('injected', source, text));
    return dialogue.prompt(id, {
      text,
      images: this.#links.attachments.images(data.attachments),
      files: this.#links.attachments.files(data.attachments),
      delivery: data.delivery === 'steering' || data.delivery === 'queued' ? data.delivery : undefined,
    });
  }

  #currentStep(): Step {
    this.#step ??= this.dialogue.step({ model: this.#model, usage: this.#usage });
    this.#usage = undefined;
    return this.#step;
  }

  #readUsage(record: JsonObject): void {
    const [model, usage] = [asString(record.model), usageOf(record)];
    const { lastStep } = this.dialogue;
    if (!usage) return;
    // Such as a call that a tool made, or one whose reply was never logged.
    const spare = this.#step?.usage
      ? { model, usage }
      : this.#usage && { model: this.#model, usage: this.#usage };
    if (spare && lastStep) (lastStep.sideCalls ??= []).push(spare);
    if (this.#step) this.#step.usage ??= usage;
    else [this.#usage, this.#model] = [usage, model ?? this.#model];
  }

  /** Older versions log the same reasoning twice. */
  #addReasoning(text: unknown): void {
    const step = this.#currentStep();
    const isKnown = step.blocks.some((block) => block.type === 'reasoning' && block.text === text);
    if (!isKnown) this.dialogue.say(step, 'reasoning', text);
  }

  #readReply(data: JsonObject): void {
    // Where model calls are not framed, a result ends one.
    if (this.#step?.blocks.some((block) => block.type === 'call' && block.status !== 'missing'))
      this.#step = undefined;
    const step = this.#currentStep();
    step.model = asString(data.model) ?? step.model;
    step.usage ??= outputOf(data);
    this.#addReasoning(data.reasoningText);
    this.dialogue.say(step, 'text', data.content);
    for (const request of asObjects(data.toolRequests))
      this.dialogue.call(step, request.toolCallId, request.name, request.arguments);
    this.dialogue.end(step.blocks.some(({ type }) => type === 'call') ? 'open' : 'completed');
  }

  #readCompaction(data: JsonObject): void {
    const used = data.compactionTokensUsed;
    const { input, output, cachedInput, model } = asObject(used);
    const olderNames = { inputTokens: input, outputTokens: output, cacheReadTokens: cachedInput };
    this.dialogue.compact({
      summary: asString(data.summaryContent) ?? '',
      tokensBefore: asNumber(data.preCompactionTokens),
      error: data.success === false ? (asString(data.error ?? data.outcome) ?? '') : undefined,
      model: asString(model) ?? this.#model,
      usage: used ? usageOf({ ...olderNames, ...asObject(used) }) : undefined,
    });
  }

  #readNotification({ content, kind }: JsonObject): void {
    const whole = asString(content) ?? '';
    const text = (outerTagText(whole, 'system_notification') ?? whole).trim();
    const { type, agentId, shellId, exitCode, sourcePath } = asObject(kind);
    if (type === 'instruction_discovered')
      return void this.dialogue.add(contextEntry('instructions', asString(sourcePath)));
    this.#tools.endJob(shellId, asNumber(exitCode));
    const subagent = this.#links.subagentId(agentId);
    this.dialogue.add({ type: 'report', topic: subagent ? 'subagent-ended' : 'background', text, subagent });
  }
}
