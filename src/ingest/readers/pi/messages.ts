// What each role's message adds to the conversation.
import type { Usage } from '../../../model/primitives.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import { blocksOf, imagesOf, textsOf } from '../blocks.ts';
import type { Dialogue } from '../dialogue.ts';
import { asCount, asNumber, asObject, asString, asTime, flag, isObject, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { attributeOf, splitElements } from '../tags.ts';
import { contextEntry } from '../transcript.ts';
import { applyResult } from './tools.ts';

const ENDS = new Map<unknown, Turn['end']>([
  ['toolUse', 'open'],
  ['aborted', 'interrupted'],
  ['error', 'failed'],
  ['length', 'limit'],
]);

/** What pi puts in a prompt for `/skill:name` and `@file`. */
const EXPANSION = /^<(skill(?= name="[^"\n]*" location=")|file(?= name="))[^>\n]*>/gm;

export const usageOf = (usage: unknown): Usage | undefined =>
  isObject(usage)
    ? {
        input: asCount(usage.input) ?? 0,
        output: asCount(usage.output) ?? 0,
        cacheRead: asCount(usage.cacheRead) ?? 0,
        cacheWrite: asCount(usage.cacheWrite) ?? 0,
        cacheWrite1h: asCount(usage.cacheWrite1h) || undefined,
      }
    : undefined;

/** Zero stands for a model without known prices. */
export const costOf = (usage: unknown): number | undefined =>
  asCount(asObject(asObject(usage).cost).total) || undefined;

/** A model call outside the conversation is charged to the step before it. */
export function addSideCall({ lastStep: step }: Dialogue, record: JsonObject): void {
  const usage = usageOf(record.usage);
  if (step && usage)
    (step.sideCalls ??= []).push({ model: asString(record.model), usage, costUsd: costOf(record.usage) });
}

const textOf = ({ content }: JsonObject): string => textsOf(blocksOf(content)).join('\n');

export const readExtensionMessage = (dialogue: Dialogue, message: JsonObject): Entry =>
  dialogue.add(contextEntry('injected', asString(message.customType), textOf(message)));

export function readMessage(dialogue: Dialogue, record: JsonObject, context: ReadContext): Entry | undefined {
  const message = asObject(record.message);
  switch (message.role) {
    case 'user':
      return readPrompt(dialogue, record, context);
    case 'assistant':
      return readReply(dialogue, message);
    case 'toolResult': {
      const call = dialogue.answer(message.toolCallId, message.isError ? 'failed' : 'ok', textOf(message));
      if (call) applyResult(call, message, dialogue, context);
      return void addSideCall(dialogue, message);
    }
    case 'bashExecution':
      return dialogue.add({
        type: 'command',
        kind: 'shell',
        text: asString(message.command) ?? '',
        output: asString(message.output),
        exitCode: asNumber(message.exitCode),
        failed: flag(message.exitCode || message.cancelled),
      });
    case 'custom':
    case 'hookMessage':
      return readExtensionMessage(dialogue, message);
    case 'system':
      return undefined;
    default:
      return void dialogue.addUnknown(message.role, textOf(message));
  }
}

function readPrompt(dialogue: Dialogue, record: JsonObject, context: ReadContext): Entry {
  const message = asObject(record.message);
  const whole = textOf(message);
  const { elements, rest } = /^<(skill|file) /.test(whole)
    ? splitElements(whole, EXPANSION)
    : { elements: [], rest: whole };
  const expansions = elements.map(({ source }) =>
    contextEntry(source.startsWith('<skill') ? 'skill' : 'file', attributeOf(source, 'name')),
  );
  const skill = expansions.find(({ topic }) => topic === 'skill');
  // The message has the time it was typed, and the entry the time it was delivered.
  const isEarly = (asTime(message.timestamp) ?? Infinity) < (dialogue.turn?.endedAt ?? 0);
  // Entry ids are short, so only the time makes one unique.
  const prompt = dialogue.prompt(typeof record.id === 'string' ? `${record.id}-${dialogue.at}` : undefined, {
    text: skill ? `/skill:${skill.label} ${rest}`.trim() : rest,
    images: imagesOf(blocksOf(message.content), context),
    delivery: isEarly ? (dialogue.isWorking ? 'steering' : 'queued') : undefined,
  });
  for (const expansion of expansions) dialogue.add(expansion);
  return prompt;
}

function readReply(dialogue: Dialogue, message: JsonObject): Entry {
  const { stopReason, usage } = message;
  const error = asString(message.errorMessage);
  const step = dialogue.step({
    model: asString(message.model),
    startedAt: asTime(message.timestamp),
    usage: usageOf(usage),
    costUsd: costOf(usage),
    interrupted: flag(stopReason === 'aborted'),
    attempts: stopReason === 'error' ? [{ error, at: dialogue.at, blocks: [] }] : undefined,
  });
  for (const block of blocksOf(message.content)) {
    if (block.type === 'toolCall') dialogue.call(step, block.id, block.name, block.arguments);
    else if (block.type === 'thinking') dialogue.say(step, 'reasoning', !block.redacted && block.thinking);
    else dialogue.say(step, 'text', block.text);
  }
  dialogue.end(ENDS.get(stopReason) ?? 'completed', stopReason === 'error' ? error : undefined);
  return step;
}
