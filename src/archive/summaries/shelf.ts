// One session's stored replies, as `journals/<session id>/<question>.<answer>.json`. Both parts are hashes,
// so a name always stands for the same bytes, and two people's replies to one question merge as two files.
import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { namesIn, readText, writeAtomically } from '../../system/files.ts';
import { append } from '../../analysis/journal/work.ts';
import { type Reply, mapText, parseJson, replySchema } from './replies.ts';
import type { ModelSettings } from './settings.ts';

const VERSION = 1;
const storedSchema = z.object({
  version: z.literal(VERSION),
  model: z.string(),
  language: z.string(),
  reply: replySchema,
});
type Stored = z.infer<typeof storedSchema>;

/** After so many unusable replies, a question is not asked again. */
const MOST_REJECTIONS = 2;

const digest = (text: string, length: number): string => hash('sha256', text).slice(0, length);

export class StoredReplies {
  readonly #folder: string;
  readonly #settings: ModelSettings;
  /** File names by question. */
  readonly #names = new Map<string, string[]>();

  constructor(storeDir: string, sessionId: string, settings: ModelSettings) {
    this.#folder = join(storeDir, 'journals', sessionId);
    this.#settings = settings;
    for (const name of namesIn(this.#folder)) {
      if (name.endsWith('.json')) append(this.#names, name.slice(0, name.indexOf('.')), name);
    }
  }

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  keyOf(material: string): string {
    return digest(JSON.stringify([this.#settings.model, this.#settings.language, material]), 24);
  }

  /** Of several replies the first by name, so that every clone builds the same site. */
  get(key: string): Reply | undefined {
    return this.#names
      .get(key)
      ?.values()
      .map((name) => this.#read(name)?.reply)
      .find((reply) => reply);
  }

  isSettled(key: string): boolean {
    return this.get(key) !== undefined || this.#rejections(key) >= MOST_REJECTIONS;
  }

  put(key: string, reply: Reply): void {
    const { model, language } = this.#settings;
    this.#put(key, { version: VERSION, model, language, reply });
  }

  reject(key: string): void {
    this.#write(key, `rejected-${this.#rejections(key) + 1}`, `${JSON.stringify({ version: VERSION })}\n`);
  }

  /** Applies today's redaction rules to every reply, also those no longer shown. True if any changed. */
  redact(redactText: (text: string) => string): boolean {
    let changed = false;
    for (const [key, names] of this.#names) {
      for (const name of names.slice()) {
        const stored = this.#read(name);
        if (!stored) continue;
        const reply = mapText(stored.reply, (text) => redactText(text));
        if (JSON.stringify(reply) === JSON.stringify(stored.reply)) continue;
        this.#put(key, { ...stored, reply });
        rmSync(join(this.#folder, name));
        names.splice(names.indexOf(name), 1);
        changed = true;
      }
    }
    return changed;
  }

  #rejections(key: string): number {
    return this.#names.get(key)?.filter((name) => name.includes('.rejected-')).length ?? 0;
  }

  /** Undefined for a damaged file or a newer release's, both of which are left as they are. */
  #read(name: string): Stored | undefined {
    return storedSchema.safeParse(parseJson(readText(join(this.#folder, name)))).data;
  }

  #put(key: string, stored: Stored): void {
    const text = `${JSON.stringify(stored, undefined, 2)}\n`;
    this.#write(key, digest(text, 8), text);
  }

  #write(key: string, suffix: string, text: string): void {
    const name = `${key}.${suffix}.json`;
    writeAtomically(join(this.#folder, name), text, { durable: true });
    if (!this.#names.get(key)?.includes(name)) append(this.#names, key, name);
    this.#names.get(key)?.sort();
  }
}
