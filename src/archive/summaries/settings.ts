import { z } from 'zod';
import { LANGUAGES } from '../../model/words/index.ts';

export const summarySettingsSchema = z.strictObject({
  endpoint: z
    .url({ protocol: /^https?$/ })
    .describe('Base URL of an OpenAI-compatible API, such as https://api.deepseek.com'),
  model: z.string().min(1).describe('The model’s name at that endpoint'),
  apiKeyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/, 'Give the name of an environment variable, not the key itself')
    .optional()
    .describe('The environment variable that holds the key; leave out for an endpoint that needs none'),
  language: z.enum(LANGUAGES).default('en').describe('Of the summaries, whatever the interface’s is'),
  extraBody: z
    .record(z.string(), z.json())
    .optional()
    .describe('Fields added to each request, such as the one that turns thinking off'),
  timeoutSeconds: z
    .number()
    .positive()
    .max(600)
    .default(60)
    .describe('How long the endpoint may stay silent'),
  concurrency: z.int().min(1).max(32).default(4).describe('Calls made at once'),
  maxCalls: z.int().min(0).default(500).describe('Most calls in one build; the next build carries on'),
});
export type SummarySettings = z.infer<typeof summarySettingsSchema>;

/** What holds for any model, however it is reached. */
export type ModelSettings = Pick<SummarySettings, 'model' | 'language' | 'concurrency' | 'maxCalls'>;
