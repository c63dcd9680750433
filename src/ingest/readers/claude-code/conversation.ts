// One conversation, of a session or of a subagent, built record by record in file order.
import type { EntryOf, Prompt, Turn } from '../../../model/turn.ts';
import { asNumber, asObject, asString, flag, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { contextEntry } from '../transcript.ts';
import { attachmentEntry, BOOKKEEPING, isQuietSystemRecord, SYSTEM_TOPICS } from './asides.ts';
import { blocksOf, imagesOf } from '../blocks.ts';
import { documentsOf } from './content.ts';
import { PromptQueue } from './queue.ts';
import { isFiller, Replies, textOf } from './replies.ts';
import { failureOfRun } from './stream-json.ts';
import { Tools, type SavedOutputs } from './tools.ts';
import { Turns } from './turns.ts';
import { classifyInjected, classifyText, classifyUser, typedText, type UserText } from './user-text.ts';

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
      case 'result':
        return this.#endRun(record);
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
    const denial = results.length === 1 ? asString(record.toolDenialKind) : undefined;
    for (const block of results) this.#tools.finish({ block, details, denial, sessionId, at }, transcript);
    if (this.turns.isWorking) this.turns.touch();
    for (const block of blocks) {
      if (block.type !== 'text') continue;
      const text = typedText([block]);
      const user = classifyText(text) ?? classifyInjected(text);
      if (user.kind === 'interrupt') this.#interrupt();
      else this.#addMidTurn(user);
    }
  }

  #userText(user: UserText, blocks: JsonObject[] = [], isMarkedQueued: boolean = false): void {
    const { turns } = this;
    switch (user.kind) {
      case 'prompt': {
        const wasQueued = this.#queue.claim(user.text)?.duringWork || isMarkedQueued;
        if (wasQueued && turns.isWorking && !turns.hasOpener)
          return this.#prompt(user.text, blocks, 'steering');
        turns.start();
        this.#tools.abandon('missing');
        return this.#prompt(user.text, blocks, wasQueued ? 'queued' : undefined);
      }
      case 'slash':
      case 'shell':
        this.#command = { type: 'command', kind: user.kind, text: user.text };
        return turns.addOpener(this.#command);
      case 'output':
        if (!this.#command) return this.#addMidTurn(user);
        this.#command.output = [this.#command.output, user.text].filter(Boolean).join('\n') || undefined;
        this.#command.failed ??= flag(user.failed);
        // A command that needs no reply from the model neither starts a turn nor ends the running one.
        if (turns.isWorking) turns.dropOpener();
        return;
      case 'reports':
        return user.reports.forEach((report) => turns.addOpener(this.#tools.receive(report)));
      case 'summary':
        (this.#compaction ?? this.#compact(undefined)).summary = user.text;
        this.#compaction = undefined;
        return;
      case 'context':
        return void turns.add(user.entry);
      case 'unknown':
        return turns.addUnknown(`block/${user.text}`, user.text);
      case 'interrupt':
        return this.#interrupt();
    }
  }

  #prompt(text: string, blocks: JsonObject[], delivery: Prompt['delivery'], at?: number): void {
    const [images, files] = [imagesOf(blocks, this.#context), documentsOf(blocks)];
    this.turns.add({ type: 'prompt', from: this.turns.from, text, images, files, delivery, at });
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
    for (const { text, blocks, at } of this.#queue.takeUnlogged()) {
      if (!this.#hasAttachments) this.#prompt(text, blocks, 'steering', at);
    }
    this.#command = undefined;
    return this.#replies;
  }

  #assistant(record: JsonObject, message: JsonObject): void {
    if (isFiller(message)) return;
    const isSameTurn = this.#replies?.turn === this.turns.transcript.turn;
    const step = isSameTurn ? this.#replies?.stepOf(record) : undefined;
    const replies = step ? this.#replies! : this.#callModel();
    if (record.isApiErrorMessage) replies.fail(message);
    else replies.add(record, step);
    this.turns.touch();
  }

  #system(record: JsonObject): void {
    const { turns } = this;
    const text = asString(record.content)?.trim() ?? '';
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
        return this.#userText(classifyText(text) ?? classifyInjected(text));
      default:
        if (SYSTEM_TOPICS.has(record.subtype)) {
          if (text) turns.add(contextEntry(SYSTEM_TOPICS.get(record.subtype), '', text));
        } else if (!isQuietSystemRecord(record)) turns.addUnknown(`system/${asString(record.subtype)}`, text);
    }
  }

  /** The last record of a run saved as stream-json. Its answer repeats the last reply. */
  #endRun(record: JsonObject): void {
    const error = failureOfRun(record);
    const turn = this.turns.working();
    if (error) [turn.end, turn.error] = ['failed', error];
    else if (turn.end === 'open') turn.end = 'completed';
  }

  #attachment(attachment: JsonObject): void {
    this.#hasAttachments = true;
    if (attachment.type === 'queued_command') return this.#queuedCommand(attachment);
    if (attachment.type === (this.#isPlanning ? 'plan_mode_exit' : 'plan_mode')) {
      this.#isPlanning = !this.#isPlanning;
      this.turns.add({
        type: 'notice',
        kind: 'mode',
        topic: this.#isPlanning ? 'plan-on' : 'plan-off',
        text: '',
      });
    }
    const entry = attachmentEntry(attachment);
    if (entry) this.turns.add(entry);
  }

  /** What was delivered in the middle of a turn, and so starts none. */
  #queuedCommand(attachment: JsonObject): void {
    const { turns } = this;
    const blocks = blocksOf(attachment.prompt);
    const user = classifyUser(attachment, blocks);
    if (user.kind === 'prompt' && (attachment.commandMode ?? 'prompt') === 'prompt') {
      this.#queue.claim(user.text);
      turns.working().end = 'open';
      this.#prompt(user.text, blocks, 'steering');
    } else this.#addMidTurn(user);
  }

  #addMidTurn(user: UserText): void {
    const { turns } = this;
    if (user.kind === 'reports') for (const report of user.reports) turns.add(this.#tools.receive(report));
    else if (user.kind === 'context') turns.add(user.entry);
    else if (user.kind === 'prompt') turns.add({ type: 'report', text: user.text });
    else if (user.kind === 'slash' || user.kind === 'shell')
      turns.add({ type: 'command', kind: user.kind, text: user.text });
    else if ('text' in user && user.text) turns.add(contextEntry(undefined, '', user.text));
  }

  #pullRequest(url: string | undefined): void {
    if (!url || this.#pullRequests.has(url)) return;
    this.#pullRequests.add(url);
    this.turns.add({ type: 'notice', kind: 'pull-request', text: url });
  }
}
