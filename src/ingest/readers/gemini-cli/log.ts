// Each message once. The log repeats a message as it grows, and copies messages when it rebuilds the context.
import type { EntryOf } from '../../../model/turn.ts';
import { readDocument } from '../documents.ts';
import type { Kin } from '../families.ts';
import { asArray, asObject, asObjects, type JsonObject } from '../json.ts';
import { readLines } from '../lines.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { textOf } from './parts.ts';

export interface Identity extends Kin {
  isDocument?: boolean;
}

export interface MessageItem {
  message: JsonObject;
  /** Set for a compaction's summary. `firstKept` is the id of the first message that stayed in the context. */
  snapshot?: { firstKept?: unknown };
}

export interface Log {
  header: JsonObject;
  items: (MessageItem | { rewindTo: unknown } | { gap: EntryOf<'gap'> } | { unknown: unknown })[];
}

const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';

/** The model may put notes before its snapshot, but the acknowledgement always follows. */
const isSnapshot = (message: JsonObject, next: JsonObject | undefined): boolean =>
  message.type === 'user' &&
  (textOf(message.content).startsWith('<state_snapshot>') ||
    (next?.model === undefined && textOf(next?.content) === ACKNOWLEDGEMENT));

class LogBuilder {
  readonly log: Log = { header: {}, items: [] };
  #byId = new Map<unknown, MessageItem>();
  #texts = new Set<string>();
  /** New messages with no other line between them: only what follows tells whether they are copies. */
  #run: MessageItem[] = [];

  addMessage(message: JsonObject, replaces: boolean): void {
    const known = this.#byId.get(message.id);
    if (known && replaces) known.message = message;
    if (known) return;
    this.#run.push({ message });
    if (message.id !== undefined) this.#byId.set(message.id, this.#run.at(-1)!);
  }

  /** `replaced` are the ids that the run takes the place of, if the context was rebuilt. */
  endRun(replaced?: unknown[]): void {
    const run = this.#run.splice(0);
    const start = run.findIndex(({ message }, index) => isSnapshot(message, run[index + 1]?.message));
    if (start >= 0) {
      const copies = run.splice(start + 1).length - 1;
      run[start]!.snapshot = { firstKept: copies > 0 ? replaced?.at(-copies) : undefined };
    }
    const fresh = replaced ? run.filter(({ message }) => !this.#isCopy(message)) : run;
    for (const item of fresh) {
      this.log.items.push(item);
      this.#texts.add(textOf(item.message.content));
    }
  }

  #isCopy({ model, content }: JsonObject): boolean {
    return model === undefined && this.#texts.has(textOf(content));
  }

  addRecord(record: JsonObject): void {
    if (record.type !== undefined) return this.addMessage(record, true);
    const { messages, ...header } = asObject(record.$set ?? (record.sessionId === undefined ? {} : record));
    Object.assign(this.log.header, header);
    const { removeIds } = asObject(record.$patch);
    this.endRun(removeIds === undefined ? undefined : asArray(removeIds));
    for (const message of asObjects(messages)) {
      this.addMessage(message, false);
      // A document lists what happened, while `$set` lists the context anew.
      if (!record.$set) this.endRun();
    }
    this.endRun([]);
    if ('$rewindTo' in record) this.log.items.push({ rewindTo: record.$rewindTo });
    else if (!record.$set && !record.$patch && !record.sessionId) this.log.items.push({ unknown: 'record' });
  }
}

export function readLog(file: LogFile, { isDocument }: Identity, context: ReadContext): Log | undefined {
  const builder = new LogBuilder();
  if (isDocument) {
    const document = readDocument(file, context.report);
    if (!document) return undefined;
    builder.addRecord(document);
  } else {
    for (const line of readLines(file)) {
      if ('record' in line) builder.addRecord(line.record);
      else {
        builder.endRun();
        builder.log.items.push({ gap: reportGap(context, file, line) });
      }
    }
  }
  builder.endRun();
  return builder.log;
}
