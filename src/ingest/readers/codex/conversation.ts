// A thread's turns. Replies, reasoning and calls come from items; prompts, turn limits and usage from events.
import type { Image, Usage } from '../../../model/primitives.ts';
import { addUsage } from '../../../model/stats.ts';
import type { Step } from '../../../model/step.ts';
import type { Entry, Prompt, Turn } from '../../../model/turn.ts';
import { asArray, asNumber, asObject, asString, asStrings, nonEmpty, type JsonObject } from '../json.ts';
import { UnknownEvents } from '../problems.ts';
import type { ReadContext } from '../reader.ts';
import { contextEntry, Transcript } from '../transcript.ts';
import { imagesOf, textsOf, toImage } from './content.ts';
import {
  END_EVENTS,
  eventOf,
  isPromptEvent,
  isPromptItem,
  isQuietEvent,
  isTurnStart,
  QUIET_ITEMS,
  QUIET_RECORDS,
  unechoedReplies,
} from './events.ts';
import { withoutMarks } from './markup.ts';
import { parseRequest } from './request.ts';
import { GAP, type RolloutRecord } from './rollout.ts';
import { Tools } from './tools.ts';
import { UsageMeter } from './usage.ts';
import { injectedEntry, typedText } from './user-text.ts';

/** Where a turn starts in the log. */
export interface TurnStart {
  record: RolloutRecord;
  turnId?: string;
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const SUMMARY_PREFACE = /^Another language model started to solve this problem[^\n]*\n/;
const MESSAGE_HEADER = /^Message Type: \w+\n(?:[A-Z][\w ]{1,30}: .*\n){0,5}Payload:\n?/;

export class Conversation {
  readonly transcript = new Transcript();
  readonly unknown = new UnknownEvents();
  readonly starts = new Map<Turn, TurnStart>();
  /** The turns that never ended, though another began. */
  readonly cutOff = new Set<Turn>();
  readonly meter = new UsageMeter();
  #tools: Tools;
  #context: ReadContext;
  #from: Prompt['from'];
  #record: RolloutRecord = { type: undefined, payload: {} };
  #hasPromptEvents = false;
  #unechoed = new Set<RolloutRecord>();
  #records: RolloutRecord[] = [];
  #index = 0;
  /** By the id of the response that made each compaction. */
  #compactionUsage = new Map<unknown, Usage | undefined>();
  /** The last prompt, with its wrappers. */
  #typed: string | undefined;
  #model: string | undefined;
  #tier: string | undefined;
  #goal: string | undefined;
  /** Whether an event started the current turn, so that another will end it. */
  #isAnnounced = false;
  #isClosed = false;
  #hasPrompt = false;
  /** The step that the model's next item joins. */
  #step: Step | undefined;
  /** What the next tokens were spent on. */
  #payer: Extract<Entry, { type: 'step' | 'compaction' }> | undefined;
  /** The images of a user item, for the event that repeats it with paths only. */
  #itemImages: Image[] = [];
  /** The turns that a rollback can still withdraw. */
  #standing: Turn[] = [];

  constructor(from: Prompt['from'], context: ReadContext) {
    this.#from = from;
    this.#context = context;
    this.#tools = new Tools(context);
  }

  read(records: RolloutRecord[]): void {
    this.#hasPromptEvents = records.some((record) => isPromptEvent(eventOf(record)?.kind));
    this.#unechoed = unechoedReplies(records);
    this.#records = records;
    for (const { payload } of records) {
      if (payload.compaction_response_id)
        this.#compactionUsage.set(payload.compaction_response_id, undefined);
    }
    for (const [index, record] of records.entries()) {
      this.#index = index;
      this.#record = record;
      const { type, payload } = record;
      const event = eventOf(record);
      if (event) this.#event(event.kind, event.fields);
      else if (type === 'response_item') this.#item(payload);
      else if (type === 'turn_context') this.#applySettings(payload);
      else if (type === 'token_usage_record') this.#chargeResponse(payload);
      else if (type === 'compacted') this.#compact(payload);
      else if (type === 'inter_agent_communication') this.#agentMessage(payload);
      else if (type === GAP) this.#add({ type: 'gap', cause: payload.cause as string });
      else if (type !== 'session_meta' && !QUIET_RECORDS.has(type)) this.unknown.add(type);
    }
  }

  #add<Added extends Entry>(entry: Added): Added {
    entry.at = this.#record.at;
    this.#step = undefined;
    return this.transcript.add(entry);
  }

  #touch(): void {
    if (!this.#isClosed) this.transcript.touch(this.#record.at);
  }

  #startTurn(): Turn {
    const before = this.transcript.turn;
    if (before?.end === 'open') this.cutOff.add(before);
    this.#tools.endTurn(false);
    const turn = this.transcript.startTurn(undefined, this.#record.at);
    this.starts.set(turn, { record: this.#record });
    this.#standing.push(turn);
    this.#isAnnounced = this.#isClosed = this.#hasPrompt = false;
    this.#step = this.#payer = undefined;
    return turn;
  }

  #announceTurn(turnId: string | undefined): void {
    // Some versions log the prompt first.
    const isBegun = this.transcript.turn && !this.#isAnnounced && !this.#isClosed && !this.#payer;
    const turn = isBegun ? this.transcript.turn! : this.#startTurn();
    this.starts.get(turn)!.turnId = turnId;
    if (UUID.test(turnId ?? '')) turn.uid = turnId;
    this.#isAnnounced = true;
  }

  #endTurn(end: 'completed' | 'interrupted', error?: string): void {
    const { turn } = this.transcript;
    if (!turn || this.#isClosed) return;
    this.#touch();
    turn.error = error ?? turn.error;
    turn.end = end === 'completed' && turn.error !== undefined ? 'failed' : end;
    this.#tools.endTurn(end === 'interrupted');
    this.#isClosed = true;
    this.#step = undefined;
  }

  #prompt(texts: string[], images: Image[]): void {
    const request = parseRequest(typedText(texts), (itemId, answers) => this.#tools.answer(itemId, answers));
    const { text, files, context = [] } = request;
    if (!text && !files && images.length === 0) return void context.forEach((entry) => this.#add(entry));
    if (!this.#isAnnounced || this.#isClosed) this.#startTurn();
    for (const entry of context) this.#add(entry);
    const from = request.isDelegated ? 'agent' : this.#from;
    const delivery = this.#hasPrompt ? 'steering' : undefined;
    this.#add({ type: 'prompt', from, text, images: nonEmpty(images), files, delivery });
    [this.#hasPrompt, this.#typed] = [true, typedText(texts)];
    this.#touch();
  }

  #newStep(): Step {
    if (!this.transcript.turn) this.#startTurn();
    const step = this.transcript.addStep();
    [step.model, step.tier] = [this.#model, this.#tier];
    return (this.#step = this.#payer = step);
  }

  /** The step for something that the model wrote. Without turn events, a reply ends the turn for now. */
  #modelStep(isReply: boolean): Step {
    const step = this.#step ?? this.#newStep();
    const turn = this.transcript.turn!;
    step.at = this.#record.at;
    this.#touch();
    if (this.#isClosed) return step;
    turn.error = undefined;
    turn.end = isReply && !this.#isAnnounced ? 'completed' : 'open';
    return step;
  }

  #reply(texts: string[], phase: unknown): void {
    const text = withoutMarks(texts.join('\n\n'));
    if (text.trim()) this.#modelStep(phase !== 'commentary').blocks.push({ type: 'text', text });
    if (phase === 'final_answer') this.#step = undefined;
  }

  #compact({ message, compaction_response_id: responseId }: JsonObject): void {
    const summary = withoutMarks(asString(message) ?? '').replace(SUMMARY_PREFACE, '');
    const written = this.#takeSummary(summary);
    const usage = this.#compactionUsage.get(responseId) ?? written?.usage;
    this.transcript.supersede();
    this.#payer = this.#add({ type: 'compaction', summary, model: this.#model, usage });
  }

  /** A local compaction first logs its summary as a reply. Returns the step that held nothing else. */
  #takeSummary(summary: string): Step | undefined {
    const step = this.transcript.entries.at(-1);
    if (step?.type !== 'step') return undefined;
    const last = step.blocks.at(-1);
    if (last?.type !== 'text' || last.text.trim() !== summary.trim()) return undefined;
    step.blocks.pop();
    if (step.blocks.length > 0) return undefined;
    this.transcript.entries.pop();
    return step;
  }

  #item(item: JsonObject): void {
    const type = asString(item.type) ?? 'untyped';
    if (type === 'message') {
      if (item.role === 'assistant') this.#reply(textsOf(item.content), item.phase);
      else if (item.role === 'user') this.#userItem(item.content);
    } else if (type === 'reasoning') {
      const text = [...textsOf(item.summary), ...textsOf(item.content)].join('\n\n');
      if (text.trim()) this.#modelStep(false).blocks.push({ type: 'reasoning', text });
    } else if (type.endsWith('_call')) {
      const step = this.#modelStep(false);
      const call = this.#tools.start(item, this.#record.at);
      const said = call.tool === 'send_message_to_user_async' && asString(asObject(call.input).message);
      if (said) step.blocks.push({ type: 'text', text: withoutMarks(said) });
      this.transcript.addCall(step, call);
    } else if (type.endsWith('_output')) {
      this.#tools.output(item, this.#record.at, this.transcript);
      this.#step = undefined;
      this.#touch();
    } else if (type === 'agent_message') this.#agentMessage(item);
    else if (!QUIET_ITEMS.has(type)) {
      this.unknown.add(`response_item/${type}`);
      const text = textsOf(item.content).join('\n\n');
      if (text) this.#add({ type: 'notice', kind: 'unknown', text });
    }
  }

  #userItem(content: unknown): void {
    const texts = textsOf(content);
    for (const entry of texts.map(injectedEntry)) if (entry) this.#add(entry);
    if (!this.#isAnnounced && texts[0]?.startsWith('<turn_aborted>')) this.#endTurn('interrupted');
    const images = imagesOf(content, this.#context);
    if (!this.#hasPromptEvents) return this.#prompt(texts, images);
    const text = typedText(texts);
    if (text && !isPromptItem(this.#records, this.#index)) this.#add(contextEntry(undefined, '', text));
    const last = this.transcript.entries.at(-1);
    const isRepeat = last?.type === 'prompt' && !this.#isClosed && last.images?.length === images.length;
    if (isRepeat && this.#typed === text) last.images = images;
    else this.#itemImages = images;
  }

  /** A message between agents. Its body may be encrypted, which leaves only a header. */
  #agentMessage({ author, content }: JsonObject): void {
    const label = asString(author);
    const text = textsOf(content).join('\n\n').replace(MESSAGE_HEADER, '');
    const isEncrypted = asArray(content).some((block) => asObject(block).encrypted_content !== undefined);
    if (isEncrypted || !text.trim()) this.#add(contextEntry('encrypted-message', label, text));
    else if (this.#from === 'agent' && !this.#hasPrompt) this.#prompt([text], []);
    else this.#add({ type: 'report', topic: 'agent-message', label, text });
  }

  #event(kind: string, event: JsonObject): void {
    const endKind = END_EVENTS.get(kind);
    if (endKind) return this.#tools.end(endKind, event, this.#record.at);
    if (isTurnStart(kind)) return this.#announceTurn(asString(event.turn_id));
    if (isPromptEvent(kind)) return this.#promptEvent(event);
    if (this.#unechoed.has(this.#record)) {
      if (this.#step?.blocks.at(-1)?.type === 'text') this.#step = undefined;
      return this.#reply(textsOf(event.message ?? event.content), event.phase);
    }
    switch (kind) {
      case 'task_complete':
      case 'turn_complete':
        return this.#endTurn('completed', asString(asObject(event.error).message));
      case 'turn_aborted':
        return this.#endTurn('interrupted');
      case 'token_count':
        return this.#charge(this.meter.increase(asObject(event.info)));
      case 'thread_settings_applied':
        return this.#applySettings({ service_tier: asObject(event.thread_settings).service_tier ?? null });
      case 'error':
        return this.#error(asString(event.message) ?? 'Error');
      case 'thread_rolled_back':
        return this.#rollBack(asNumber(event.num_turns) ?? 0);
      case 'entered_review_mode':
      case 'EnteredReviewMode':
      case 'exited_review_mode':
      case 'ExitedReviewMode':
        return void this.#add({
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

  #promptEvent(event: JsonObject): void {
    const images = nonEmpty(this.#itemImages) ?? [
      ...imagesOf(event.content, this.#context),
      ...asStrings(event.images).map((url) => toImage(url, this.#context)),
      ...asStrings(event.local_images).map(() => ({})),
    ];
    this.#itemImages = [];
    this.#prompt(textsOf(event.message ?? event.content), images);
  }

  #charge(usage: Usage | undefined, model?: string): void {
    if (!usage) return;
    const payer = this.#payer ?? this.#newStep();
    payer.usage = payer.usage ? addUsage(payer.usage, usage) : usage;
    payer.model = model ?? payer.model;
  }

  #chargeResponse(record: JsonObject): void {
    const usage = this.meter.record(record);
    const id = record.response_id;
    const isForCompaction = this.#compactionUsage.has(id) && !this.#compactionUsage.get(id);
    if (isForCompaction) this.#compactionUsage.set(id, usage);
    else this.#charge(usage, asString(record.model));
  }

  #applySettings({ model, service_tier: tier }: JsonObject): void {
    this.#model = asString(model) ?? this.#model;
    if (tier !== undefined) this.#tier = tier === 'default' ? undefined : asString(tier);
  }

  /** The event repeats as the goal's budget is spent. */
  #setGoal(goal: string | undefined): void {
    if (goal && goal !== this.#goal) this.#add({ type: 'notice', kind: 'goal', text: goal });
    this.#goal = goal;
  }

  #error(text: string): void {
    this.#add({ type: 'notice', kind: 'error', text });
    const { turn } = this.transcript;
    if (turn && !this.#isClosed) [turn.end, turn.error] = ['failed', text];
  }

  /** Only turns with a prompt count, and those after them go with them. */
  #rollBack(count: number): void {
    while (count > 0 && this.#standing.length > 0) {
      const turn = this.#standing.pop()!;
      turn.abandoned = true;
      if (turn.entries.some(({ type }) => type === 'prompt')) count--;
    }
  }
}
