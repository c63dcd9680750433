// The messages that the model currently sees. Whatever a replacement takes off this list is superseded.
import type { Entry } from '../../../model/turn.ts';
import { isObject } from '../json.ts';

interface Message {
  seq: number;
  /** Its order in the list. `seq` does not give that once a message has been replaced. */
  rank: number;
  entry?: Entry;
  next?: Message;
}

export class Surface {
  #bySeq = new Map<unknown, Message>();
  #last?: Message;

  apply(operation: unknown, seq: number, entry: Entry | undefined): void {
    if (!isObject(operation)) return this.#append(seq, entry);
    const start = this.#bySeq.get(operation.startSeq ?? operation.start);
    const end = this.#bySeq.get(operation.endSeq ?? operation.end);
    if (!start || !end || start.rank > end.rank) return this.#append(seq, entry);
    for (let old: Message | undefined = start; old && old.rank <= end.rank; old = old.next) {
      if (old.entry) old.entry.superseded = true;
      if (this.#bySeq.get(old.seq) === old) this.#bySeq.delete(old.seq);
    }
    this.#bySeq.set(seq, Object.assign(start, { seq, entry, next: end.next }));
    if (this.#last === end) this.#last = start;
  }

  #append(seq: number, entry: Entry | undefined): void {
    const message = { seq, entry, rank: (this.#last?.rank ?? 0) + 1 };
    if (this.#last) this.#last.next = message;
    this.#last = message;
    this.#bySeq.set(seq, message);
  }
}
