// What a model call streamed: the rhythm of a message, or all that is left of a failed attempt.
import type { Stream, Usage } from '../../../model/primitives.ts';
import type { Attempt } from '../../../model/step.ts';
import { asArray, asNumber, asObject, asObjects, asString, asTime, type JsonObject } from '../json.ts';
import { failureText, usageFrom } from './content.ts';

type BlockType = 'text' | 'reasoning';

interface StreamedBlock {
  type: BlockType;
  texts: string[];
  stream?: Stream;
  lastTime: number;
}

export class Draft {
  #blocks = new Map<unknown, StreamedBlock>();
  #usage?: Usage;
  #error?: string;
  #lastTime?: number;
  finished = false;

  /** From the `stream` that formats 2 and later keep inside an event. */
  static of(stream: unknown): Draft {
    const draft = new Draft();
    for (const row of asObjects(stream)) draft.add(row, row);
    return draft;
  }

  /** One chunk, or a packed run of them. Before format 2, `data` lies apart from its row. */
  add(row: JsonObject, data: JsonObject): void {
    if (row.type === 'text-chunks') return this.#addRun('text', data, asTime(row.time0));
    if (row.type === 'reasoning-chunks') return this.#addRun('reasoning', data, asTime(row.time0));
    const { type, index, text, usage, reason } = asObject(data.chunk);
    const time = asTime(row.time);
    this.#lastTime = time ?? this.#lastTime;
    if (type === 'text-delta') this.#addRun('text', { index, texts: [text] }, time);
    else if (type === 'reasoning-delta') this.#addRun('reasoning', { index, texts: [text] }, time);
    else if (type === 'usage') this.#usage = usageFrom(usage);
    else if (type === 'finish') {
      this.finished = true;
      this.#error = failureText(asObject(reason).failure);
    }
  }

  #addRun(type: BlockType, { index, texts, dt }: JsonObject, start: number | undefined): void {
    const gaps = asArray(dt);
    let block = this.#blocks.get(index);
    let time = start;
    asArray(texts).forEach((member, position) => {
      if (time !== undefined && position > 0) time += asNumber(gaps[position - 1]) ?? 0;
      const text = asString(member);
      if (!text) return;
      if (!block) this.#blocks.set(index, (block = { type, texts: [], lastTime: 0 }));
      block.texts.push(text);
      if (time === undefined) return;
      if (block.stream) block.stream.gaps.push(Math.max(0, time - block.lastTime));
      else block.stream = { startedAt: asTime(time) ?? start!, gaps: [], lengths: [] };
      block.stream.lengths.push(text.length);
      block.lastTime = time;
    });
    this.#lastTime = asTime(time) ?? this.#lastTime;
  }

  /** The rhythm of each block of this type that has any text, in order. */
  rhythms(type: BlockType): (Stream | undefined)[] {
    return [...this.#blocks.values()].filter((block) => block.type === type).map(({ stream }) => stream);
  }

  toAttempt(at: number | undefined = this.#lastTime): Attempt {
    const blocks = Array.from(this.#blocks.values(), ({ type, texts, stream }) => ({
      type,
      text: texts.join(''),
      stream,
    }));
    return { error: this.#error, at, blocks, usage: this.#usage };
  }
}
