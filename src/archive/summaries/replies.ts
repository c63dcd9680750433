// What a model may say, and how it is checked and cleaned before it is kept.
import { z } from 'zod';
import { oneLine } from '../../model/conversation.ts';
import { phaseSchema } from '../../model/journal.ts';
import { MOST_ITEMS, type SummaryTask } from './prompts.ts';

const line = z.string().trim().min(1);
const lines = z.array(line).max(20).default([]);

const turnReply = z.object({
  title: line,
  result: line,
  phases: z.array(phaseSchema).max(30).default([]),
  decisions: lines,
  open: lines,
});

const item = z.object({
  goal: line,
  result: line,
  turns: z.array(z.int()).min(1),
  open: z
    .array(z.object({ turn: z.int(), text: line }))
    .max(20)
    .default([]),
});
const sessionReply = z.object({ items: z.array(item).min(1).max(MOST_ITEMS) });

export const replySchema = z.union([turnReply, sessionReply]);
export type Reply = z.infer<typeof replySchema>;

/** Undefined for a reply that is not the JSON asked for, or that does not fit the session's `turns`. */
export function parseReply(task: SummaryTask, content: string, turns: number[]): Reply | undefined {
  // Models think aloud and put fences around JSON, whatever they are told.
  const text = content.split('</think>').at(-1) ?? '';
  const json = parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  if (task === 'turn') return turnReply.safeParse(json).data;
  const reply = sessionReply.safeParse(json).data;
  const unplaced = new Set(turns);
  const fits = reply?.items.every(
    (each) =>
      each.turns.every((turn) => unplaced.delete(turn)) &&
      each.open.every(({ turn }) => each.turns.includes(turn)),
  );
  return fits ? reply : undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const TITLE_LENGTH = 120;
const TEXT_LENGTH = 400;

/** Redacts first and shortens after, since half a secret would not be recognised. */
export const cleanReply = (reply: Reply, redactText: (text: string) => string): Reply =>
  mapText(reply, (text, length) => oneLine(redactText(text), length));

export function mapText(reply: Reply, change: (text: string, length: number) => string): Reply {
  const title = (text: string): string => change(text, TITLE_LENGTH);
  const sentence = (text: string): string => change(text, TEXT_LENGTH);
  if ('items' in reply) {
    return {
      items: reply.items.map(({ goal, result, turns, open }) => ({
        goal: title(goal),
        result: sentence(result),
        turns,
        open: open.map(({ turn, text }) => ({ turn, text: sentence(text) })),
      })),
    };
  }
  const { result, phases, decisions, open } = reply;
  return {
    title: title(reply.title),
    result: sentence(result),
    phases,
    decisions: decisions.map(sentence),
    open: open.map(sentence),
  };
}
