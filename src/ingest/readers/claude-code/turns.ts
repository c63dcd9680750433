// Decides which turn each entry belongs to: no record starts or ends one.
import type { Step } from '../../../model/step.ts';
import type { Entry, Prompt, Turn } from '../../../model/turn.ts';
import { asObject, asString, asTime, type JsonObject } from '../json.ts';
import { UnknownEvents } from '../problems.ts';
import { Transcript } from '../transcript.ts';
import { isMessage } from './content.ts';
import { Rewinds, type RecordNode } from './rewinds.ts';

/** A command or report that starts a turn if the model answers it. */
interface Opener {
  entry: Entry;
  index: number;
  uid: string | undefined;
  parent: RecordNode | undefined;
}

export class Turns {
  readonly transcript = new Transcript();
  readonly unknown = new UnknownEvents();
  readonly from: Prompt['from'];
  /** The time of the record being read. */
  at: number | undefined;
  #record: JsonObject = {};
  #rewinds = new Rewinds();
  #opener: Opener | undefined;
  /** The session under which each entry was first logged. */
  #origins = new Map<Entry, unknown>();

  constructor(from: Prompt['from']) {
    this.from = from;
  }

  /** Calls `read` with the record as the current one, unless it is a repeat. */
  visit(record: JsonObject, read: () => void): void {
    if (this.#rewinds.isRepeat(record, isMessage(record))) return;
    this.#record = record;
    this.at = asTime(record.timestamp);
    read();
    this.#rewinds.place(record, this.transcript.turn);
  }

  holds(uuid: string): boolean {
    return this.#rewinds.isRepeat({ uuid }, true);
  }

  get isWorking(): boolean {
    return this.transcript.turn?.end === 'open';
  }

  get hasOpener(): boolean {
    return this.#opener !== undefined;
  }

  touch(): void {
    this.transcript.touch(this.at);
  }

  add<Added extends Entry>(entry: Added): Added {
    entry.at ??= this.at;
    return this.#noteOrigin(this.transcript.add(entry));
  }

  addStep(): Step {
    return this.#noteOrigin(this.transcript.addStep());
  }

  addUnknown(kind: unknown, text: string): void {
    this.unknown.add(kind);
    if (text) this.add({ type: 'notice', kind: 'unknown', text });
  }

  addOpener(entry: Entry): void {
    const index = this.transcript.entries.length;
    this.add(entry);
    // Reports are answered together, and do not break into a turn that is under way.
    if (entry.type === 'report' && (this.#opener?.entry.type === 'report' || this.isWorking)) return;
    const parent = this.#rewinds.parentOf(this.#record);
    this.#opener = { entry, index, uid: asString(this.#record.uuid), parent };
  }

  dropOpener(): void {
    this.#opener = undefined;
  }

  #noteOrigin<Added extends Entry>(entry: Added): Added {
    const { forkedFrom, sessionId } = this.#record;
    if (this.from === 'human') this.#origins.set(entry, asObject(forkedFrom).sessionId ?? sessionId);
    return entry;
  }

  start(opener?: Opener): Turn {
    if (this.isWorking) this.transcript.turn!.end = 'interrupted';
    const turn = opener
      ? this.transcript.startTurn(opener.uid, opener.entry.at, opener.index)
      : this.transcript.startTurn(asString(this.#record.uuid), this.at);
    const isRequest = opener ? opener.entry.type === 'command' : this.#record.type === 'user';
    const parent = opener ? opener.parent : this.#rewinds.parentOf(this.#record);
    this.#rewinds.start(turn, parent, isRequest && this.from === 'human');
    this.#opener = undefined;
    return turn;
  }

  /** The turn that the model's output belongs to. */
  working(): Turn {
    const { turn } = this.transcript;
    return !turn || this.#opener ? this.start(this.#opener) : turn;
  }

  /** `sessionId` is the session's own: what was logged under another is copied history. */
  finish(sessionId: string): Turn[] {
    const turns = this.transcript.finish();
    this.#rewinds.finish();
    const isCopy = (entry: Entry): boolean => (this.#origins.get(entry) ?? sessionId) !== sessionId;
    for (const turn of turns) {
      const copies = turn.entries.filter(isCopy);
      if (copies.length === 0) continue;
      const work = turn.entries.filter(({ type }) => type === 'prompt' || type === 'step');
      if (work.every(isCopy)) turn.inherited = true;
      else for (const entry of copies) entry.inherited = true;
    }
    return turns;
  }
}
