import { z } from 'zod';
import { flagSchema, idSchema, imageSchema, timeSchema, usageSchema } from './primitives.ts';
import { entryMarks, stepSchema } from './step.ts';
import { topicSchema } from './topic.ts';

const common = { at: timeSchema.optional(), ...entryMarks };

const promptEntry = z.object({
  type: z.literal('prompt'),
  from: z.enum(['human', 'agent']).describe('`agent` is the task that a subagent was given'),
  text: z.string(),
  images: z.array(imageSchema).optional(),
  files: z.array(z.string()).optional().describe('Names of attached files'),
  delivery: z.enum(['steering', 'queued']).optional().describe('Typed while the agent was working'),
  ...common,
});

const commandEntry = z.object({
  type: z.literal('command').describe('A slash command, or a shell command that the user ran'),
  kind: z.enum(['slash', 'shell']),
  text: z.string().describe('`/name args`, or the shell command'),
  output: z.string().optional(),
  exitCode: z.number().optional(),
  failed: flagSchema,
  ...common,
});

const contextEntry = z.object({
  type: z.literal('context').describe('What reached the model without a person typing it'),
  topic: topicSchema.optional(),
  label: z.string().describe('One line in the log’s own words, such as a file name. May be empty'),
  text: z.string().optional().describe('Absent for known boilerplate'),
  ...common,
});

const reportEntry = z.object({
  type: z.literal('report').describe('What a subagent or background task sent back'),
  topic: topicSchema.optional(),
  label: z.string().optional().describe('The sender or a summary, in the log’s own words'),
  text: z.string(),
  subagent: idSchema.optional(),
  ...common,
});

const compactionEntry = z.object({
  type: z.literal('compaction'),
  summary: z.string().describe('Empty when the log has none in clear'),
  tokensBefore: z.number().optional(),
  error: z
    .string()
    .optional()
    .describe('Set when it failed and replaced nothing; empty if the log gives no cause'),
  model: z.string().optional(),
  usage: usageSchema.optional(),
  costUsd: z.number().optional().describe('Only a cost that the log records'),
  ...common,
});

const noticeEntry = z.object({
  type: z.literal('notice'),
  kind: z
    .enum(['error', 'goal', 'mode', 'pull-request', 'unknown'])
    .describe('`unknown` is conversation in a shape that the reader does not know'),
  topic: topicSchema.optional(),
  text: z.string().describe('Empty where the topic says it all'),
  ...common,
});

const gapEntry = z.object({
  type: z.literal('gap').describe('A part of the log that could not be read'),
  cause: z.string().describe('Never quotes the log or names its path'),
  ...common,
});

export const entrySchema = z.discriminatedUnion('type', [
  promptEntry,
  stepSchema,
  commandEntry,
  contextEntry,
  reportEntry,
  compactionEntry,
  noticeEntry,
  gapEntry,
]);
export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;
export type Prompt = EntryOf<'prompt'>;

/** One stretch of agent work. What happens between turns joins the turn before, or the first. */
export const turnSchema = z.object({
  number: z.number().describe('From 1, rising, and unchanged as the log grows'),
  uid: z.string().optional().describe('A globally unique id from the log, which copies of the turn share'),
  startedAt: timeSchema.optional(),
  endedAt: timeSchema.optional().describe('Time of the turn’s last recorded work'),
  end: z
    .enum(['completed', 'interrupted', 'failed', 'limit', 'blocked', 'open'])
    .describe('`limit`: out of tokens; `open`: the log stops inside the turn'),
  error: z.string().optional(),
  inherited: flagSchema.describe('The whole turn was copied from another session'),
  abandoned: flagSchema.describe('Withdrawn by a rewind'),
  entries: z.array(entrySchema),
});
export type Turn = z.infer<typeof turnSchema>;
