// Where turns and steps start and end, with or without the events that say so.
import type { Usage } from '../../../model/primitives.ts';
import { addUsage } from '../../../model/stats.ts';
import type { Step } from '../../../model/step.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import { asString, type JsonObject } from '../json.ts';
import { Transcript } from '../transcript.ts';
import type { RolloutRecord } from './rollout.ts';
import type { Tools } from './tools.ts';

/** Where a turn starts in the log. */
export interface TurnStart {
  record: RolloutRecord;
  turnId?: string;
}

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export class Turns {
  readonly transcript = new Transcript();
  readonly starts = new Map<Turn, TurnStart>();
  /** The turns that never ended, though another began. */
  readonly cutOff = new Set<Turn>();
  /** The record being read. */
  record: RolloutRecord = { type: undefined, payload: {} };
  model: string | undefined;
  /** Whether an event started the current turn, so that another will end it. */
  isAnnounced = false;
  isClosed = false;
  hasPrompt = false;
  /** The step that the model's next item joins. */
  step: Step | undefined;
  /** What the next tokens were spent on. */
  payer: Extract<Entry, { type: 'step' | 'compaction' }> | undefined;
  #tier: string | undefined;
  #tools: Tools;
  /** The turns that a rollback can still withdraw. */
  #standing: Turn[] = [];

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  add<Added extends Entry>(entry: Added): Added {
    entry.at = this.record.at;
    this.step = undefined;
    return this.transcript.add(entry);
  }

  touch(): void {
    if (!this.isClosed) this.transcript.touch(this.record.at);
  }

  startTurn(): Turn {
    const before = this.transcript.turn;
    if (before?.end === 'open') this.cutOff.add(before);
    this.#tools.endTurn(false);
    const turn = this.transcript.startTurn(undefined, this.record.at);
    this.starts.set(turn, { record: this.record });
    this.#standing.push(turn);
    this.isAnnounced = this.isClosed = this.hasPrompt = false;
    this.step = this.payer = undefined;
    return turn;
  }

  announceTurn(turnId: string | undefined): void {
    // Some versions log the prompt first.
    const isBegun = this.transcript.turn && !this.isAnnounced && !this.isClosed && !this.payer;
    const turn = isBegun ? this.transcript.turn! : this.startTurn();
    this.starts.get(turn)!.turnId = turnId;
    if (UUID.test(turnId ?? '')) turn.uid = turnId;
    this.isAnnounced = true;
  }

  endTurn(end: 'completed' | 'interrupted', error?: string): void {
    const { turn } = this.transcript;
    if (!turn || this.isClosed) return;
    this.touch();
    turn.error = error ?? turn.error;
    turn.end = end === 'completed' && turn.error !== undefined ? 'failed' : end;
    this.#tools.endTurn(end === 'interrupted');
    this.isClosed = true;
    this.step = undefined;
  }

  #newStep(): Step {
    if (!this.transcript.turn) this.startTurn();
    const step = this.transcript.addStep();
    [step.model, step.tier] = [this.model, this.#tier];
    return (this.step = this.payer = step);
  }

  /** The step for something that the model wrote. Without turn events, a reply ends the turn for now. */
  modelStep(isReply: boolean): Step {
    const step = this.step ?? this.#newStep();
    const turn = this.transcript.turn!;
    step.at = this.record.at;
    this.touch();
    if (this.isClosed) return step;
    turn.error = undefined;
    turn.end = isReply && !this.isAnnounced ? 'completed' : 'open';
    return step;
  }

  charge(usage: Usage | undefined, model?: string): void {
    if (!usage) return;
    const payer = this.payer ?? this.#newStep();
    payer.usage = payer.usage ? addUsage(payer.usage, usage) : usage;
    payer.model = model ?? payer.model;
  }

  applySettings({ model, service_tier: tier }: JsonObject): void {
    this.model = asString(model) ?? this.model;
    if (tier !== undefined) this.#tier = tier === 'default' ? undefined : asString(tier);
  }

  error(text: string): void {
    this.add({ type: 'notice', kind: 'error', text });
    const { turn } = this.transcript;
    if (turn && !this.isClosed) [turn.end, turn.error] = ['failed', text];
  }

  /** Only turns with a prompt count, and those after them go with them. */
  rollBack(count: number): void {
    while (count > 0 && this.#standing.length > 0) {
      const turn = this.#standing.pop()!;
      turn.abandoned = true;
      if (turn.entries.some(({ type }) => type === 'prompt')) count--;
    }
  }
}
