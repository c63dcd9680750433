import { z } from 'zod';

/** Milliseconds since the epoch. Absent wherever the log recorded no time. */
export const timeSchema = z.number();

/** See `archiveId`. Safe as a URL segment and as a file name. */
export const idSchema = z.string().regex(/^[a-z0-9][a-z0-9-]{0,79}$/);

/** A mark that is either set or absent, which keeps stored files small and canonical. */
export const flagSchema = z.literal(true).optional();

export const usageSchema = z.object({
  input: z.number().describe('Input tokens, cached ones excluded'),
  output: z.number().describe('Output tokens, reasoning included'),
  cacheRead: z.number(),
  cacheWrite: z.number(),
  cacheWrite1h: z.number().optional().describe('The part of `cacheWrite` kept for an hour, not five minutes'),
  webSearches: z.number().optional().describe('Searches that the provider ran, and bills apart from tokens'),
  costUsd: z
    .number()
    .optional()
    .describe('As logged, or else estimated at list prices. Never stored; absent where not priced'),
});
export type Usage = z.infer<typeof usageSchema>;

export const imageSchema = z.object({
  media: z
    .string()
    .regex(/^[0-9a-f]{64}\.(png|jpg|gif|webp)$/)
    .optional()
    .describe('File name in media/; absent when the bytes are gone or left out'),
  name: z.string().optional(),
  width: z.number().optional(),
  height: z.number().optional(),
});
export type Image = z.infer<typeof imageSchema>;

/** The rhythm of a streamed block. Never the chunks' text: they would split a secret in pieces. */
export const streamSchema = z.object({
  startedAt: timeSchema.describe('Time of the first chunk'),
  gaps: z.array(z.number()).describe('Milliseconds before each chunk after the first'),
  lengths: z.array(z.number()).describe('Length of each chunk before redaction, so only proportions hold'),
});
export type Stream = z.infer<typeof streamSchema>;
