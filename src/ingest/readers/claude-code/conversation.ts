// One conversation, of a session or of a subagent, built record by record in file order.
import type { EntryOf, Prompt, Turn } from '../../../model/turn.ts';
import { asNumber, asObject, asString, flag, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { BOOKKEEPING, describeAttachment, QUIET_SYSTEM_RECORDS, teammateReport } from './asides.ts';
import { blocksOf, documentsOf, imagesOf, textsOf } from './content.ts';
import { PromptQueue } from './queue.ts';
import { isFiller, Replies, textOf } from './replies.ts';
import { Tools, type SavedOutputs } from './tools.ts';
import { Turns } from './turns.ts';
import { classifyText, classifyUser, typedText, type UserText } from './user-text.ts';

export class Conversation {
  readonly turns: Turns;
  #tools: Tools;
  #context: ReadContext;
  #queue = new PromptQueue();
  #replies: Replies | undefined;
  /** The entries that the next records may complete. */
  #command: EntryOf<'command'> | undefined;
  #compaction: EntryOf<'compaction'> | undefined;
  #hasAttachments = false;
  #isPlanning = false;
  #pullRequests = new Set<string>();

  constructor(from: Prompt['from'], context: ReadContext, savedOutputs: SavedOutputs) {
    this.turns = new Turns(from);
    this.#context = context;
    this.#tools = new Tools(context, savedOutputs);
  }

  read(record: JsonObject): void {
    this.#tools.moveTo(asString(record.cwd));
    this.turns.visit(record, () => this.#dispatch(record, asObject(record.message)));
  }

  finish(sessionId: string): Turn[] {
    for (let count = this.#tools.unpaired; count > 0; count--) this.turns.unknown.add('tool_result/unpaired');
    return this.turns.finish(sessionId);
  }

  #dispatch(record: JsonObject, message: JsonObject): void {
    switch (record.type) {
      case 'user':
        return this.#user(record, blocksOf(message.content));
      case 'assistant':
        return this.#assistant(record, message);
      case 'system':
        return this.#system(record);
      case 'attachment':
        return this.#attachment(asObject(record.attachment));
      case 'queue-operation':
        return this.#queue.apply(record, this.turns.at, this.turns.isWorking);
      case 'pr-link':
        return this.#pullRequest(asString(record.prUrl));
      default:
        if (!BOOKKEEPING.has(record.type)) this.turns.addUnknown(record.type, textOf(message));
    }
  }

  #user(record: JsonObject, blocks: JsonObject[]): void {
    const results = blocks.filter(({ type }) => type === 'tool_result');
    if (results.length === 0) {
      return this.#userText(classifyUser(record, blocks), blocks, record.promptSource === 'queued');
    }
    const details = asObject(results.length === 1 ? record.toolUseResult : undefined);
    const sessionId = asString(record.sessionId) ?? '';
    const { at, transcript } = this.turns;
    for (const block of results) this.#tools.finish({ block, details, sessionId, at }, transcript);
    if (this.turns.isWorking) this.turns.touch();
    if (textsOf(blocks).some((text) => classifyText(text)?.kind === 'interrupt')) this.#interrupt();
  }

  #userText(user: UserText, blocks: JsonObject[] = [], isMarkedQueued: boolean = false): void {
    const { turns } = this;
    switch (user.kind) {
      case 'prompt': {
        const wasQueued = this.#queue.claim(user.text)?.duringWork || isMarkedQueued;
        if (wasQueued && turns.isWorking && !turns.hasOpener) return this.#prompt(blocks, 'steering');
        turns.start();
        this.#tools.abandon('missing');
        return this.#prompt(blocks, wasQueued ? 'queued' : undefined);
      }
      case 'slash':
      case 'shell':
        this.#command = { type: 'command', kind: user.kind, text: user.text };
        return turns.addOpener(this.#command);
      case 'output':
        if (!this.#command) return;
        this.#command.output = [this.#command.output, user.text].filter(Boolean).join('\n') || undefined;
        this.#command.failed ??= flag(user.failed);
        // A command that needs no reply from the model neither starts a turn nor ends the running one.
        if (turns.isWorking) turns.dropOpener();
        return;
      case 'notification':
        return turns.addOpener(this.#tools.notify(user.text, turns.at));
      case 'teammate':
        return turns.addOpener(teammateReport(user.text));
      case 'summary':
        (this.#compaction ?? this.#compact(undefined)).summary = user.text;
        this.#compaction = undefined;
        return;
      case 'context':
        return void turns.add({ type: 'context', label: user.label });
      case 'unknown':
        return turns.addUnknown(`block/${user.text}`, `A block of type ${user.text}`);
      case 'interrupt':
        return this.#interrupt();
    }
  }

  #prompt(blocks: JsonObject[], delivery: Prompt['delivery'], at?: number): void {
    const [images, files] = [imagesOf(blocks, this.#context), documentsOf(blocks)];
    this.turns.add({
      type: 'prompt',
      from: this.turns.from,
      text: typedText(blocks),
      images,
      files,
      delivery,
      at,
    });
    this.#command = this.#compaction = undefined;
  }

  #interrupt(): void {
    if (!this.turns.hasOpener && !this.turns.transcript.turn) return;
    const turn = this.turns.working();
    const last = turn.entries.at(-1);
    if (last?.type === 'step' && !last.blocks.some(({ type }) => type === 'call')) last.interrupted = true;
    this.#tools.abandon('interrupted');
    this.turns.touch();
    turn.end = 'interrupted';
  }

  #compact(tokensBefore: number | undefined): EntryOf<'compaction'> {
    this.turns.transcript.supersede();
    return this.turns.add({ type: 'compaction', summary: '', tokensBefore });
  }

  /** The replies of the turn that a new model call belongs to. */
  #callModel(): Replies {
    if (this.#replies?.turn !== this.turns.working()) {
      this.#replies = new Replies(this.turns, this.#tools, this.#context);
    }
    // Versions that write attachments log a delivered prompt as one.
    for (const { blocks, at } of this.#queue.takeUnlogged()) {
      if (!this.#hasAttachments) this.#prompt(blocks, 'steering', at);
    }
    this.#command = undefined;
    return this.#replies;
  }

  #assistant(record: JsonObject, message: JsonObject): void {
    if (isFiller(message)) return;
    const isSameTurn = this.#replies?.turn === this.turns.transcript.turn;
    const replies = isSameTurn && this.#replies?.continues(message) ? this.#replies : this.#callModel();
    if (record.isApiErrorMessage) replies.fail(message);
    else replies.add(message);
    this.turns.touch();
  }

  #system(record: JsonObject): void {
    const { turns } = this;
    switch (record.subtype) {
      case 'compact_boundary':
        this.#compaction = this.#compact(asNumber(asObject(record.compactMetadata).preTokens));
        return;
      case 'turn_duration':
        if (turns.isWorking) turns.transcript.turn!.end = 'completed';
        return;
      case 'api_error':
        // A command such as /compact calls the model too, outside any turn.
        if (!turns.isWorking) return;
        this.#callModel().addRetry(asObject(record.error));
        return turns.touch();
      case 'local_command':
        return this.#userText(classifyText(asString(record.content)?.trim() ?? '') ?? { kind: 'hidden' });
      default:
        if (!QUIET_SYSTEM_RECORDS.has(record.subtype))
          turns.unknown.add(`system/${asString(record.subtype)}`);
    }
  }

  #attachment(attachment: JsonObject): void {
    this.#hasAttachments = true;
    if (attachment.type === 'queued_command') return this.#queuedCommand(attachment);
    if (attachment.type === (this.#isPlanning ? 'plan_mode_exit' : 'plan_mode')) {
      this.#isPlanning = !this.#isPlanning;
      this.turns.add({ type: 'notice', kind: 'mode', text: `Plan mode ${this.#isPlanning ? 'on' : 'off'}` });
    }
    const label = describeAttachment(attachment);
    if (label) this.turns.add({ type: 'context', label });
  }

  /** What was delivered in the middle of a turn, and so starts none. */
  #queuedCommand(attachment: JsonObject): void {
    const { turns } = this;
    const blocks = blocksOf(attachment.prompt);
    const user = classifyUser(attachment, blocks);
    if (user.kind === 'prompt' && (attachment.commandMode ?? 'prompt') === 'prompt') {
      this.#queue.claim(user.text);
      turns.working().end = 'open';
      this.#prompt(blocks, 'steering');
    } else if (user.kind === 'prompt') turns.add({ type: 'report', text: user.text });
    else if (user.kind === 'notification') turns.add(this.#tools.notify(user.text, turns.at));
    else if (user.kind === 'teammate') turns.add(teammateReport(user.text));
    else if (user.kind === 'context') turns.add({ type: 'context', label: user.label });
    else if (user.kind === 'slash') turns.add({ type: 'command', kind: 'slash', text: user.text });
  }

  #pullRequest(url: string | undefined): void {
    if (!url || this.#pullRequests.has(url)) return;
    this.#pullRequests.add(url);
    this.turns.add({ type: 'notice', kind: 'pull-request', text: url });
  }
}
