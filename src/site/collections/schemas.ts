// The entries of the six collections. A turn names its steps, and a step its reasoning and cards, by their ids.
import { z } from 'zod';
import { summarySchema } from '../../analysis/digest/summary.ts';
import { journalSchema } from '../../model/journal.ts';
import { idSchema } from '../../model/primitives.ts';
import {
  imageBlockSchema,
  reasoningSchema,
  stepSchema,
  textSchema,
  toolCallSchema,
} from '../../model/step.ts';
import { entrySchema, turnSchema } from '../../model/turn.ts';

const position = {
  session: idSchema,
  turn: z.number(),
  anchor: z.string().describe('In the session’s page, such as t3-s2'),
  url: z.string().describe('From the root of the Sessionbook site'),
};

const [promptEntry, , ...otherEntries] = entrySchema.options;

export const SCHEMAS = {
  sessions: summarySchema,
  turns: turnSchema.extend({
    ...position,
    request: z.string().optional().describe('The prompt or command that set it going'),
    answer: z.string().optional().describe('The Markdown that closes it'),
    entries: z.array(
      z.discriminatedUnion('type', [
        promptEntry,
        z.object({ type: z.literal('step'), id: z.string() }),
        ...otherEntries,
      ]),
    ),
  }),
  steps: stepSchema.extend({
    ...position,
    blocks: z.array(
      z.discriminatedUnion('type', [
        textSchema,
        imageBlockSchema,
        z.object({ type: z.enum(['reasoning', 'call']), id: z.string() }),
      ]),
    ),
  }),
  reasoning: reasoningSchema.extend({ ...position, step: z.number() }),
  toolCards: toolCallSchema.omit({ nested: true }).extend({
    ...position,
    step: z.number(),
    nested: z.array(z.string()).describe('The ids of the calls that a script made'),
  }),
  journals: journalSchema,
};

export type CollectionName = keyof typeof SCHEMAS;
export type EntryData<Name extends CollectionName> = z.infer<(typeof SCHEMAS)[Name]>;
