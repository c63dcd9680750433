// What reached the model from a person or another agent. Most versions log a prompt as an item and as an event.
import type { Image } from '../../../model/primitives.ts';
import type { Prompt } from '../../../model/turn.ts';
import { asArray, asObject, asString, asStrings, nonEmpty, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { contextEntry } from '../transcript.ts';
import { imagesOf, textsOf, toImage } from './content.ts';
import { eventOf, isPromptEvent, isPromptItem } from './events.ts';
import { parseRequest } from './request.ts';
import type { RolloutRecord } from './rollout.ts';
import type { Tools } from './tools.ts';
import type { Turns } from './turns.ts';
import { injectedEntry, typedText } from './user-text.ts';

const MESSAGE_HEADER = /^Message Type: \w+\n(?:[A-Z][\w ]{1,30}: .*\n){0,5}Payload:\n?/;

export class Prompts {
  #turns: Turns;
  #tools: Tools;
  #from: Prompt['from'];
  #context: ReadContext;
  #records: RolloutRecord[] = [];
  #hasPromptEvents = false;
  /** The last prompt, with its wrappers. */
  #typed: string | undefined;
  /** The images of a user item, for the event that repeats it with paths only. */
  #itemImages: Image[] = [];

  constructor(turns: Turns, tools: Tools, from: Prompt['from'], context: ReadContext) {
    this.#turns = turns;
    this.#tools = tools;
    this.#from = from;
    this.#context = context;
  }

  expect(records: RolloutRecord[]): void {
    this.#records = records;
    this.#hasPromptEvents = records.some((record) => isPromptEvent(eventOf(record)?.kind));
  }

  #prompt(texts: string[], images: Image[]): void {
    const request = parseRequest(typedText(texts), (itemId, answers) => this.#tools.answer(itemId, answers));
    const { text, files, context = [] } = request;
    if (!text && !files && images.length === 0)
      return void context.forEach((entry) => this.#turns.add(entry));
    if (!this.#turns.isAnnounced || this.#turns.isClosed) this.#turns.startTurn();
    for (const entry of context) this.#turns.add(entry);
    const from = request.isDelegated ? 'agent' : this.#from;
    const delivery = this.#turns.hasPrompt ? 'steering' : undefined;
    this.#turns.add({ type: 'prompt', from, text, images: nonEmpty(images), files, delivery });
    [this.#turns.hasPrompt, this.#typed] = [true, typedText(texts)];
    this.#turns.touch();
  }

  userItem(content: unknown, index: number): void {
    const texts = textsOf(content);
    for (const entry of texts.map(injectedEntry)) if (entry) this.#turns.add(entry);
    if (!this.#turns.isAnnounced && texts[0]?.startsWith('<turn_aborted>'))
      this.#turns.endTurn('interrupted');
    const images = imagesOf(content, this.#context);
    if (!this.#hasPromptEvents) return this.#prompt(texts, images);
    const text = typedText(texts);
    if (text && !isPromptItem(this.#records, index)) this.#turns.add(contextEntry(undefined, '', text));
    const last = this.#turns.transcript.entries.at(-1);
    const isRepeat =
      last?.type === 'prompt' && !this.#turns.isClosed && last.images?.length === images.length;
    if (isRepeat && this.#typed === text) last.images = images;
    else this.#itemImages = images;
  }

  promptEvent(event: JsonObject): void {
    const images = nonEmpty(this.#itemImages) ?? [
      ...imagesOf(event.content, this.#context),
      ...asStrings(event.images).map((url) => toImage(url, this.#context)),
      ...asStrings(event.local_images).map(() => ({})),
    ];
    this.#itemImages = [];
    this.#prompt(textsOf(event.message ?? event.content), images);
  }

  /** A message between agents. Its body may be encrypted, which leaves only a header. */
  agentMessage({ author, content }: JsonObject): void {
    const label = asString(author);
    const text = textsOf(content).join('\n\n').replace(MESSAGE_HEADER, '');
    const isEncrypted = asArray(content).some((block) => asObject(block).encrypted_content !== undefined);
    if (isEncrypted || !text.trim()) this.#turns.add(contextEntry('encrypted-message', label, text));
    else if (this.#from === 'agent' && !this.#turns.hasPrompt) this.#prompt([text], []);
    else this.#turns.add({ type: 'report', topic: 'agent-message', label, text });
  }
}
