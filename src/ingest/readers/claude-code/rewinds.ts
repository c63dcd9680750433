// Finds withdrawn turns. Records form a tree, but only a fork between two requests means a rewind.
import type { Turn } from '../../../model/turn.ts';
import { asString, type JsonObject } from '../json.ts';

/** A record's place in the tree. A uuid that is used again under another parent gets a new one. */
export interface RecordNode {
  parentUuid: unknown;
  turn?: Turn;
  /** The latest turn that was started from here. */
  started?: Turn;
}

export class Rewinds {
  #places = new Map<string, RecordNode>();
  #root: RecordNode = { parentUuid: undefined };
  #follows = new Map<Turn, Turn>();
  #isLinked = false;

  /** Messages are logged again after a compaction, under new parents; other records can reuse a uuid. */
  isRepeat({ uuid, parentUuid }: JsonObject, isMessage: boolean): boolean {
    const known = typeof uuid === 'string' ? this.#places.get(uuid) : undefined;
    return known !== undefined && (isMessage || known.parentUuid === parentUuid);
  }

  /** Notes the turn that a record fell in. */
  place({ uuid, parentUuid }: JsonObject, turn: Turn | undefined): void {
    if (typeof uuid !== 'string') return;
    if (parentUuid) this.#isLinked = true;
    this.#places.set(uuid, { parentUuid, turn });
  }

  parentOf({ parentUuid }: JsonObject): RecordNode | undefined {
    if (parentUuid === null) return this.#isLinked || !this.#root.started ? this.#root : undefined;
    return this.#places.get(asString(parentUuid) ?? '');
  }

  start(turn: Turn, parent: RecordNode | undefined, isRequest: boolean): void {
    if (parent?.turn) this.#follows.set(turn, parent.turn);
    if (!parent || !isRequest) return;
    if (parent.started) parent.started.abandoned = true;
    parent.started = turn;
  }

  /** Extends the mark to the turns that built on a withdrawn one. */
  finish(): void {
    for (const [turn, before] of this.#follows) if (before.abandoned) turn.abandoned = true;
  }
}
