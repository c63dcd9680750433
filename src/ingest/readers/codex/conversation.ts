// Reads a thread's records. Replies, reasoning and calls come from items; prompts, turn limits and usage from events.
import type { Prompt } from '../../../model/turn.ts';
import { asNumber, asObject, asString, asStrings, type JsonObject } from '../json.ts';
import { UnknownEvents } from '../problems.ts';
import type { ReadContext } from '../reader.ts';
import { Compactions } from './compactions.ts';
import { textsOf } from './content.ts';
import {
  END_EVENTS,
  eventOf,
  isPromptEvent,
  isQuietEvent,
  isTurnStart,
  QUIET_ITEMS,
  QUIET_RECORDS,
  unechoedReplies,
} from './events.ts';
import { withoutMarks } from './markup.ts';
import { Prompts } from './prompts.ts';
import { GAP, type RolloutRecord } from './rollout.ts';
import { Tools } from './tools.ts';
import { Turns } from './turns.ts';
import { UsageMeter } from './usage.ts';

export class Conversation {
  readonly turns: Turns;
  readonly unknown = new UnknownEvents();
  readonly meter = new UsageMeter();
  #tools: Tools;
  #prompts: Prompts;
  #compactions: Compactions;
  #unechoed = new Set<RolloutRecord>();
  #goal: string | undefined;

  constructor(from: Prompt['from'], context: ReadContext) {
    this.#tools = new Tools(context);
    this.turns = new Turns(this.#tools);
    this.#prompts = new Prompts(this.turns, this.#tools, from, context);
    this.#compactions = new Compactions(this.turns);
  }

  read(records: RolloutRecord[]): void {
    this.#unechoed = unechoedReplies(records);
    this.#prompts.expect(records);
    this.#compactions.expect(records);
    for (const [index, record] of records.entries()) {
      this.turns.record = record;
      const { type, payload } = record;
      const event = eventOf(record);
      if (event) this.#event(event.kind, event.fields);
      else if (type === 'response_item') this.#item(payload, index);
      else if (type === 'turn_context') this.turns.applySettings(payload);
      else if (type === 'token_usage_record') this.#chargeResponse(payload);
      else if (type === 'compacted') this.#compactions.compact(payload);
      else if (type === 'inter_agent_communication') this.#prompts.agentMessage(payload);
      else if (type === GAP) this.turns.add({ type: 'gap', cause: payload.cause as string });
      else if (type !== 'session_meta' && !QUIET_RECORDS.has(type)) this.unknown.add(type);
    }
  }

  #reply(texts: string[], phase: unknown): void {
    const text = withoutMarks(texts.join('\n\n'));
    if (text.trim()) this.turns.modelStep(phase !== 'commentary').blocks.push({ type: 'text', text });
    if (phase === 'final_answer') this.turns.step = undefined;
  }

  #item(item: JsonObject, index: number): void {
    const type = asString(item.type) ?? 'untyped';
    if (type === 'message') {
      if (item.role === 'assistant') this.#reply(textsOf(item.content), item.phase);
      else if (item.role === 'user') this.#prompts.userItem(item.content, index);
    } else if (type === 'reasoning') {
      const text = [...textsOf(item.summary), ...textsOf(item.content)].join('\n\n');
      if (text.trim()) this.turns.modelStep(false).blocks.push({ type: 'reasoning', text });
    } else if (type.endsWith('_call')) {
      const step = this.turns.modelStep(false);
      const call = this.#tools.start(item, this.turns.record.at);
      const said = call.tool === 'send_message_to_user_async' && asString(asObject(call.input).message);
      if (said) step.blocks.push({ type: 'text', text: withoutMarks(said) });
      this.turns.transcript.addCall(step, call);
    } else if (type.endsWith('_output')) {
      this.#tools.output(item, this.turns.record.at, this.turns.transcript);
      this.turns.step = undefined;
      this.turns.touch();
    } else if (type === 'agent_message') this.#prompts.agentMessage(item);
    else if (!QUIET_ITEMS.has(type)) {
      this.unknown.add(`response_item/${type}`);
      const text = textsOf(item.content).join('\n\n');
      if (text) this.turns.add({ type: 'notice', kind: 'unknown', text });
    }
  }

  #event(kind: string, event: JsonObject): void {
    const endKind = END_EVENTS.get(kind);
    if (endKind) return this.#tools.end(endKind, event, this.turns.record.at);
    if (isTurnStart(kind)) return this.turns.announceTurn(asString(event.turn_id));
    if (isPromptEvent(kind)) return this.#prompts.promptEvent(event);
    if (this.#unechoed.has(this.turns.record)) {
      if (this.turns.step?.blocks.at(-1)?.type === 'text') this.turns.step = undefined;
      return this.#reply(textsOf(event.message ?? event.content), event.phase);
    }
    switch (kind) {
      case 'task_complete':
      case 'turn_complete':
        return this.turns.endTurn('completed', asString(asObject(event.error).message));
      case 'turn_aborted':
        return this.turns.endTurn('interrupted');
      case 'token_count':
        return this.turns.charge(this.meter.increase(asObject(event.info)));
      case 'thread_settings_applied':
        return this.turns.applySettings({
          service_tier: asObject(event.thread_settings).service_tier ?? null,
        });
      case 'error':
        return this.turns.error(asString(event.message) ?? '');
      case 'thread_rolled_back':
        return this.turns.rollBack(asNumber(event.num_turns) ?? 0);
      case 'entered_review_mode':
      case 'EnteredReviewMode':
      case 'exited_review_mode':
      case 'ExitedReviewMode':
        return void this.turns.add({
          type: 'notice',
          kind: 'mode',
          topic: /^entered/i.test(kind) ? 'review-on' : 'review-off',
          text: '',
        });
      case 'thread_goal_updated':
        return this.#setGoal(asString(asObject(event.goal).objective));
      case 'collab_agent_spawn_end':
        return this.#tools.spawned(event.call_id, event.new_thread_id);
      case 'sub_agent_activity':
      case 'SubAgentActivity':
        return this.#tools.spawned(event.call_id ?? event.event_id ?? event.id, event.agent_thread_id);
      case 'CollabAgentToolCall':
        return asStrings(event.receiver_thread_ids).forEach((child) => this.#tools.spawned(event.id, child));
      default:
        if (!isQuietEvent(kind)) this.unknown.add(`event_msg/${kind}`);
    }
  }

  #chargeResponse(record: JsonObject): void {
    const usage = this.meter.record(record);
    if (!this.#compactions.claim(record.response_id, usage)) this.turns.charge(usage, asString(record.model));
  }

  /** The event repeats as the goal's budget is spent. */
  #setGoal(goal: string | undefined): void {
    if (goal && goal !== this.#goal) this.turns.add({ type: 'notice', kind: 'goal', text: goal });
    this.#goal = goal;
  }
}
