// Turns and steps, numbered as the log numbers them so that links survive a migration.
import type { Step } from '../../../model/step.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import { asNumber, type JsonObject } from '../json.ts';

/** The logged number, unless two writers or damage made it repeat. */
function nextNumber(logged: unknown, last: number = 0): number {
  return Number.isInteger(logged) && (logged as number) > last && (logged as number) < 1e9
    ? (logged as number)
    : last + 1;
}

const keyOf = ({ turn, step }: JsonObject): string => `${asNumber(turn)}/${asNumber(step)}`;

export class NumberedTurns {
  readonly turns: Turn[] = [];
  turn?: Turn;
  /** The last step of `turn`. */
  step?: Step;
  /** The model of the last request, for steps that end without a message. */
  model?: string;
  #loggedTurn: unknown;
  #steps = new Map<string, Step>();
  /** DSH logs a step's start before the prompts that it answers, which belong in front of it. */
  #unanswered?: Step;
  /** Entries that wait for a turn to join. */
  #waiting: Entry[] = [];
  #inheritedTurns = 0;

  get isWorking(): boolean {
    return this.turn?.end === 'open';
  }

  startTurn(logged: unknown, time: number | undefined): Turn {
    if (this.turn?.end === 'open') this.turn.end = 'interrupted';
    const number = nextNumber(logged, this.turn?.number);
    this.turn = { number, startedAt: time, endedAt: time, end: 'open', entries: this.#waiting };
    this.turns.push(this.turn);
    this.#loggedTurn = logged;
    this.#waiting = [];
    this.step = this.#unanswered = undefined;
    return this.turn;
  }

  startStep(data: JsonObject, time: number | undefined): Step {
    const isSameTurn = typeof data.turn !== 'number' || data.turn === this.#loggedTurn;
    const turn = this.turn && isSameTurn ? this.turn : this.startTurn(data.turn, time);
    const number = nextNumber(data.step, this.step?.number);
    this.step = this.#unanswered = { type: 'step', number, model: this.model, startedAt: time, blocks: [] };
    turn.entries.push(this.step);
    this.#steps.set(keyOf(data), this.step);
    return this.step;
  }

  /** The step that an event names, started here if the line that started it is lost. */
  stepOf(data: JsonObject, time: number | undefined): Step {
    const current = typeof data.step === 'number' ? undefined : this.step;
    return current ?? this.#steps.get(keyOf(data)) ?? this.startStep(data, time);
  }

  /** From here on, entries follow the current step. */
  markAnswered(): void {
    this.#unanswered = undefined;
  }

  markWork(time: number | undefined): void {
    if (!this.turn || time === undefined) return;
    this.turn.endedAt = Math.max(time, this.turn.endedAt ?? 0);
  }

  add<Kind extends Entry>(entry: Kind): Kind {
    const followsFork = this.turns.length === this.#inheritedTurns && !this.isWorking;
    if (!this.turn || followsFork) this.#waiting.push(entry);
    else if (this.#unanswered) this.turn.entries.splice(-1, 0, entry);
    else this.turn.entries.push(entry);
    return entry;
  }

  /** Moves a command typed after the last turn, and what followed it, to the turn that it set going. */
  adoptCommand(name: string): void {
    const before = this.turns.at(-2)?.entries ?? [];
    const start = before.findLastIndex(
      (entry) => entry.type === 'step' || (entry.type === 'command' && entry.text.startsWith(`/${name} `)),
    );
    if (!this.turn || before[start]?.type !== 'command') return;
    this.turn.entries = [...before.splice(start), ...this.turn.entries];
  }

  /** Everything so far was copied from another session. Returns the entries not known for that before. */
  markInherited(): Entry[] {
    const turns = this.turns.slice(Math.max(0, this.#inheritedTurns - 1));
    const entries = [...turns.flatMap((turn) => turn.entries), ...this.#waiting];
    const fresh = entries.filter((entry) => !entry.inherited);
    for (const entry of fresh) entry.inherited = true;
    this.#inheritedTurns = this.turns.length;
    return fresh;
  }

  close(): Turn[] {
    const hasPrompt = this.#waiting.some(({ type }) => type === 'prompt');
    if (hasPrompt) this.startTurn(undefined, undefined);
    else if (this.turn) this.turn.entries = this.turn.entries.concat(this.#waiting);
    for (const turn of this.turns.slice(0, this.#inheritedTurns)) {
      const hasOwnWork = turn.entries.some(
        ({ type, inherited }) =>
          !inherited && (type === 'step' || type === 'prompt' || type === 'compaction'),
      );
      if (!hasOwnWork) turn.inherited = true;
    }
    return this.turns;
  }
}
