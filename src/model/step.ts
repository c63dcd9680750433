import { z } from 'zod';
import { toolCardSchema } from './card.ts';
import { flagSchema, idSchema, imageSchema, streamSchema, timeSchema, usageSchema } from './primitives.ts';

export const reasoningSchema = z.object({
  type: z.literal('reasoning'),
  text: z.string().describe('Verbatim, and never empty'),
  stream: streamSchema.optional(),
});

export const textSchema = z.object({
  type: z.literal('text'),
  text: z.string().describe('Markdown'),
  stream: streamSchema.optional(),
});
export type TextBlock = z.infer<typeof textSchema>;

export const imageBlockSchema = z.object({ type: z.literal('image'), image: imageSchema });

export const toolCallSchema = z.object({
  type: z.literal('call'),
  number: z.number().describe('From 1, among the calls of its step or script'),
  sourceId: z.string().optional().describe('The log’s id for the call, where a subagent may refer to it'),
  tool: z.string().describe('The agent’s own name for the tool: shown, never interpreted'),
  input: z.unknown().describe('The arguments as decoded JSON, or as text when they are not JSON'),
  status: z
    .enum(['ok', 'failed', 'denied', 'interrupted', 'skipped', 'missing'])
    .describe(
      'A command that exits non-zero is `ok`: see its card. `skipped` never started; `missing` has no result',
    ),
  card: toolCardSchema,
  output: z.string().describe('The result or error, without the agent’s wrappers and exit markers'),
  truncated: flagSchema.describe('The agent cut the output, and the rest is lost'),
  images: z.array(imageSchema).optional(),
  approval: z
    .object({ outcome: z.enum(['allowed', 'denied', 'cancelled', 'pending']), reason: z.string().optional() })
    .optional(),
  subagents: z.array(idSchema).optional().describe('Sessions this call started or addressed'),
  startedAt: timeSchema.optional(),
  endedAt: timeSchema.optional(),
  get nested(): z.ZodOptional<z.ZodArray<typeof toolCallSchema>> {
    return z.array(toolCallSchema).optional();
  },
});
export type ToolCall = z.infer<typeof toolCallSchema>;

export const blockSchema = z.discriminatedUnion('type', [
  reasoningSchema,
  textSchema,
  imageBlockSchema,
  toolCallSchema,
]);
export type Block = z.infer<typeof blockSchema>;

/** A model call that failed, with whatever it had written by then. */
export const attemptSchema = z.object({
  error: z.string().optional(),
  retried: flagSchema,
  at: timeSchema.optional(),
  blocks: z.array(z.discriminatedUnion('type', [reasoningSchema, textSchema])),
  usage: usageSchema.optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;

/** Where an entry stands in the model's context. */
export const entryMarks = {
  superseded: flagSchema.describe('Replaced in the model’s context by a compaction'),
  inherited: flagSchema.describe('Copied from the session this one was forked from'),
};

/** One model call and the tools it ran. */
export const stepSchema = z.object({
  type: z.literal('step'),
  number: z.number().describe('From 1 in each turn'),
  model: z.string().optional(),
  startedAt: timeSchema.optional().describe('When the model was called'),
  at: timeSchema.optional().describe('When its message was recorded'),
  attempts: z.array(attemptSchema).optional(),
  blocks: z.array(blockSchema),
  usage: usageSchema.optional().describe('Of the message alone; attempts carry their own'),
  sideCalls: z
    .array(z.object({ model: z.string().optional(), usage: usageSchema, costUsd: z.number().optional() }))
    .optional()
    .describe('Model calls made within this one and not in its `usage`, such as an advisor’s'),
  tier: z
    .string()
    .optional()
    .describe('A level of service with its own prices, such as `fast` or `priority`'),
  costUsd: z.number().optional().describe('Only a cost that the log records'),
  interrupted: flagSchema,
  ...entryMarks,
});
export type Step = z.infer<typeof stepSchema>;
