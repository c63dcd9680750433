// What the handlers of a log's events share.
import type { Step, ToolCall } from '../../../model/step.ts';
import type { Entry, EntryOf, Prompt } from '../../../model/turn.ts';
import type { JsonObject } from '../json.ts';
import { UnknownEvents } from '../problems.ts';
import { Calls } from './calls.ts';
import type { ImageReader } from './content.ts';
import type { Identity } from './layout.ts';
import type { Draft } from './stream.ts';
import { NumberedTurns } from './timeline.ts';

export interface LogEvent {
  row: JsonObject;
  data: JsonObject;
  time?: number;
  /** It takes the place of earlier messages, and is no new part of the conversation. */
  replaces: boolean;
}

/** Returns the entry that stands for the event, if a compaction may later supersede it. */
export type Handler = (state: LogState, event: LogEvent) => Entry | void;

/** A subagent as its parent's log or its own describes it. */
export interface Child {
  id: string;
  name?: string;
  label?: string;
  createdAt?: number;
  task?: string;
}

export class LogState {
  readonly identity: Identity;
  readonly readImages: ImageReader;
  readonly calls: Calls;
  readonly timeline = new NumberedTurns();
  readonly unknown = new UnknownEvents();
  /** How each message that waits in the inbox was sent, by its id. */
  readonly deliveries = new Map<unknown, Prompt['delivery']>();
  readonly commands = new Map<unknown, EntryOf<'command'>>();
  /** The call that runs each workflow, by its run id. */
  readonly workflows = new Map<unknown, ToolCall | undefined>();
  readonly children = new Map<string, Child>();
  /** Loose chunks of formats 0 and 1, which belong to a message or an attempt yet to come. */
  streaming?: { step: Step; draft: Draft };
  compaction?: EntryOf<'compaction'>;
  descriptor?: JsonObject;
  title?: string;
  preset?: string;
  goal?: string;

  constructor(identity: Identity, readImages: ImageReader) {
    this.identity = identity;
    this.readImages = readImages;
    this.calls = new Calls(readImages);
  }

  /** Called at a fork's cut: what came before is another session's. */
  inherit(): void {
    const entries = this.timeline.markInherited();
    // Without a descriptor of its own, the copied part was a conversation with a person.
    for (const entry of entries) if (entry.type === 'prompt' && !this.descriptor) entry.from = 'human';
    this.calls.close();
    for (const { call } of this.calls.ended.splice(0)) call.subagents = undefined;
    this.children.clear();
    this.descriptor = undefined;
  }
}
