// Turns as they are put together from a log that does not number them.
import type { Session } from '../../model/session.ts';
import type { Step, ToolCall } from '../../model/step.ts';
import type { Topic } from '../../model/topic.ts';
import type { Entry, EntryOf, Turn } from '../../model/turn.ts';
import { fullPath } from './files.ts';
import type { LogFile, ReadContext } from './reader.ts';

export class Transcript {
  readonly turns: Turn[] = [];
  /** What comes before the first turn, and will join it. */
  readonly prelude: Entry[] = [];
  #inContext: Entry[] = [];
  #steps = 0;
  #step: Step | undefined;
  #hasGap = false;
  #calls = new Map<Step, number>();

  get turn(): Turn | undefined {
    return this.turns.at(-1);
  }

  get entries(): Entry[] {
    return this.turn?.entries ?? this.prelude;
  }

  /** The entries of the turn before, from index `takeFrom` on, move to the new one. */
  startTurn(uid: string | undefined, at: number | undefined, takeFrom: number = Infinity): Turn {
    const entries = this.entries.splice(this.turn ? takeFrom : 0);
    const turn: Turn = {
      number: this.turns.length + 1,
      uid,
      startedAt: at,
      endedAt: at,
      end: 'open',
      entries,
    };
    this.turns.push(turn);
    [this.#steps, this.#step, this.#hasGap] = [0, undefined, false];
    return turn;
  }

  add<Added extends Entry>(entry: Added): Added {
    this.entries.push(entry);
    if (entry.type === 'gap') this.#hasGap = true;
    else this.#inContext.push(entry);
    return entry;
  }

  /** A step starts where the turn's work so far ended. */
  addStep(): Step {
    this.#step = { type: 'step', number: ++this.#steps, startedAt: this.turn?.endedAt, blocks: [] };
    return this.add(this.#step);
  }

  addCall(step: Step, call: ToolCall): void {
    call.number = (this.#calls.get(step) ?? 0) + 1;
    this.#calls.set(step, call.number);
    step.blocks.push(call);
  }

  /** Holds a result whose call may have been on a damaged line. Undefined if the turn has no gap. */
  addLostCall(at: number | undefined): ToolCall | undefined {
    if (!this.#hasGap || !this.turn) return undefined;
    const call = pendingCall({ tool: 'unknown', input: {}, card: { kind: 'generic' }, startedAt: at });
    this.addCall(this.#step ?? this.addStep(), call);
    return call;
  }

  /** Records work at this time. Clocks in logs can go back. */
  touch(at: number | undefined): void {
    const { turn } = this;
    if (!turn || at === undefined) return;
    turn.startedAt ??= at;
    turn.endedAt = Math.max(turn.endedAt ?? at, at);
  }

  /** What came before a first turn that never began makes a turn itself, unless it is only /clear or the like. */
  finish(): Turn[] {
    if (this.prelude.some(isWorthKeeping)) this.startTurn(undefined, this.prelude[0]!.at).end = 'completed';
    return this.turns;
  }

  /** Marks everything so far, or everything before `firstKept`, as replaced by a compaction. */
  supersede(firstKept?: Entry): void {
    const count = firstKept ? this.#inContext.indexOf(firstKept) : Infinity;
    for (const entry of this.#inContext.splice(0, count)) entry.superseded = true;
  }
}

const isWorthKeeping = (entry: Entry): boolean =>
  entry.type === 'command' ? entry.kind === 'shell' : entry.type === 'report' || entry.type === 'compaction';

/** Leave out `text` only for known boilerplate. */
export const contextEntry = (
  topic: Topic | undefined,
  label: string = '',
  text?: string,
): EntryOf<'context'> => ({
  type: 'context',
  topic,
  label,
  text: text?.trim() || undefined,
});

/** A call that has no result yet. */
export const pendingCall = (
  call: Pick<ToolCall, 'sourceId' | 'tool' | 'input' | 'card' | 'startedAt'>,
): ToolCall => ({ type: 'call', number: 1, status: 'missing', output: '', ...call });

/** A log's sessions that have a turn. A log with none is reported. */
export function withTurns(sessions: Session[], file: LogFile, { report }: ReadContext): Session[] {
  const kept = sessions.filter(({ turns }) => turns.length > 0);
  const message = 'The log has no turn yet, so there is nothing to archive.';
  if (kept.length === 0) report({ severity: 'note', file: fullPath(file), message });
  return kept;
}
