// A session from a log that only lists what was said and done: each prompt starts a turn.
import type { Session } from '../../model/session.ts';
import type { Step, ToolCall } from '../../model/step.ts';
import type { Entry, EntryOf, Prompt, Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import { archiveId } from '../../system/id.ts';
import { asString, decodeArguments, nonEmpty } from './json.ts';
import type { CardOfCall } from './card-makers.ts';
import { UnknownEvents } from './problems.ts';
import { pendingCall, Transcript } from './transcript.ts';

export type SessionDetails = Pick<Session, 'agent' | 'agentName' | 'sourceId'> & Partial<Session>;

export class Dialogue {
  readonly unknown = new UnknownEvents();
  /** The time of the record being read. */
  at: number | undefined;
  /** Whether the record being read was copied from the session that this one is a fork of. */
  isInherited = false;
  /** The latest, in any turn. */
  lastStep: Step | undefined;
  #transcript = new Transcript();
  #cardOf: CardOfCall;
  #from: Prompt['from'];
  /** By id. A proxy may give several calls one id, and results answer them in order. */
  #waiting = new Map<string | undefined, ToolCall[]>();
  /** After a rewind: the index from which the last turn's entries belong to the next. */
  #heldFrom: number | undefined;

  constructor(cardOf: CardOfCall, from: Prompt['from'] = 'human') {
    this.#cardOf = cardOf;
    this.#from = from;
  }

  get turn(): Turn | undefined {
    return this.#transcript.turn;
  }

  get isWorking(): boolean {
    return this.turn?.end === 'open' && this.#heldFrom === undefined;
  }

  #startTurn(uid?: string, takeFrom: number | undefined = this.#heldFrom): Turn {
    if (this.turn?.end === 'open') this.turn.end = 'interrupted';
    this.#heldFrom = undefined;
    const turn = this.#transcript.startTurn(uid, this.at, takeFrom);
    if (this.isInherited) turn.inherited = true;
    return turn;
  }

  add<Added extends Entry>(entry: Added): Added {
    entry.at ??= this.at;
    return this.#transcript.add(entry);
  }

  /** Starts a turn with a prompt or a command. */
  open<Opener extends Entry>(uid: string | undefined, entry: Opener): Opener {
    this.#startTurn(uid);
    return this.add(entry);
  }

  /** A steering prompt joins the turn that is under way. */
  prompt(uid: string | undefined, fields: Omit<Prompt, 'type' | 'from'>): Prompt {
    const prompt: Prompt = { type: 'prompt', from: this.#from, ...fields };
    return prompt.delivery === 'steering' && this.isWorking ? this.add(prompt) : this.open(uid, prompt);
  }

  /** Conversation in a shape that the reader does not know. */
  addUnknown(kind: unknown, text: string | undefined): void {
    this.unknown.add(kind);
    if (text) this.add({ type: 'notice', kind: 'unknown', text });
  }

  /** A model call. Its turn is open again until `end` says otherwise. */
  step(fields: Partial<Step> = {}): Step {
    // What a fork does next is its own, even without a new prompt.
    const isOver = this.#heldFrom !== undefined || (this.turn?.inherited && !this.isInherited);
    if (!this.turn || isOver) this.#startTurn();
    this.end('open');
    const step = this.#transcript.addStep();
    this.lastStep = Object.assign(step, fields, {
      startedAt: fields.startedAt ?? step.startedAt,
      at: this.at,
    });
    this.#transcript.touch(this.at);
    return step;
  }

  say(step: Step, type: 'text' | 'reasoning', text: unknown): void {
    if (typeof text === 'string' && text.trim()) step.blocks.push({ type, text });
  }

  /** A call that belongs to no step, such as one inside a script. */
  looseCall(id: unknown, name: unknown, parameters: unknown): ToolCall {
    const [tool, input] = [asString(name) ?? 'unknown', decodeArguments(parameters)];
    const card = this.#cardOf(tool, input);
    return pendingCall({ sourceId: asString(id), tool, input, card, startedAt: this.at });
  }

  call(step: Step, id: unknown, name: unknown, parameters: unknown): ToolCall {
    const call = this.looseCall(id, name, parameters);
    // An id from an earlier step is free again.
    const namesakes = this.#waiting.get(call.sourceId);
    if (namesakes?.[0] && step.blocks.includes(namesakes[0])) namesakes.push(call);
    else this.#waiting.set(call.sourceId, [call]);
    this.#transcript.addCall(step, call);
    return call;
  }

  /** The call with this id that has no result yet. */
  waiting(id: unknown): ToolCall | undefined {
    return this.#waiting.get(asString(id))?.[0];
  }

  /** Gives a call its result, and returns it for the details. */
  answer(id: unknown, status: ToolCall['status'], output: string, at = this.at): ToolCall | undefined {
    const call = this.#waiting.get(asString(id))?.shift() ?? this.#transcript.addLostCall(at);
    if (!call) return void this.addUnknown('unpaired-result', output);
    this.#transcript.touch(at);
    return Object.assign(call, { status, output, endedAt: at });
  }

  end(end: Turn['end'], error?: string): void {
    const { turn } = this;
    if (!turn || this.#heldFrom !== undefined) return;
    Object.assign(turn, { end, error });
    if (end !== 'interrupted') return;
    for (const call of [...this.#waiting.values()].flat()) call.status = 'interrupted';
  }

  /** Entries from `firstKept` on stay in the model's context. */
  compact(fields: Omit<EntryOf<'compaction'>, 'type'>, firstKept?: Entry): Entry {
    if (fields.error === undefined) this.#transcript.supersede(firstKept);
    return this.add({ type: 'compaction', ...fields });
  }

  /** The conversation goes on from an earlier point, so nothing more joins the last turn. */
  rewind(): void {
    if (this.turn) this.#heldFrom ??= this.turn.entries.length;
  }

  finish(details: SessionDetails): Session {
    const held = this.turn?.entries[this.#heldFrom ?? Infinity];
    this.at = held?.at;
    if (held) this.#startTurn().end = 'completed';
    const turns = this.#transcript.finish();
    const children = turns.flatMap(placedCalls).flatMap(({ call }) => call.subagents ?? []);
    return {
      id: archiveId(details.agent, details.sourceId),
      children: nonEmpty([...new Set(children)]),
      counts: {},
      unknown: this.unknown.counts(),
      ...details,
      turns,
    };
  }
}
