// Text typed while the agent works. It is queued first, and normally logged again when it is delivered.
import { asString, type JsonObject } from '../json.ts';
import { blocksOf } from '../blocks.ts';
import { classifyText, typedText } from './user-text.ts';

export interface Queued {
  text: string;
  blocks: JsonObject[];
  at: number | undefined;
  duringWork: boolean;
}

export class PromptQueue {
  #waiting: Queued[] = [];
  #dequeued: Queued[] = [];
  #removed: Queued[] = [];

  apply({ operation, content }: JsonObject, at: number | undefined, duringWork: boolean): void {
    if (operation === 'enqueue') {
      const blocks = blocksOf(content);
      this.#waiting.push({ text: typedText(blocks), blocks, at, duringWork });
    } else if (operation === 'popAll') this.#waiting = [];
    else {
      const named = this.#waiting.findIndex(
        ({ text }) => content === undefined || text === asString(content)?.trim(),
      );
      const [item] = this.#waiting.splice(Math.max(0, named), 1);
      if (item) (operation === 'remove' ? this.#removed : this.#dequeued).push(item);
    }
  }

  /** The queue's copy of a prompt that has now been logged itself. */
  claim(text: string): Queued | undefined {
    for (const list of [this.#removed, this.#dequeued]) {
      const index = list.findIndex((item) => item.text === text);
      if (index >= 0) return list.splice(index, 1)[0];
    }
    return undefined;
  }

  /** The prompts that were handed to the model without a record of their own, as older versions did. */
  takeUnlogged(): Queued[] {
    this.#dequeued.length = 0;
    return this.#removed.splice(0).filter(({ text }) => text && !classifyText(text) && !text.startsWith('/'));
  }
}
