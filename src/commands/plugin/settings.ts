// The plugin's settings, which DSH holds, and what the user last chose in its panels.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import {
  EXTRAS,
  formatNamed,
  FORMATS,
  SCOPES,
  SUBAGENT_MODES,
  VIEWS,
} from '../../analysis/export/choices.ts';
import { parseJson } from '../../archive/summaries/replies.ts';
import { configFolder } from '../../archive/workspace/user-folders.ts';
import { UserError } from '../../model/errors.ts';
import { LANGUAGES } from '../../model/words/index.ts';
import { readText, writeAtomically } from '../../system/files.ts';

/** Throws a message that starts with `refusal` and lists each mistake. */
export function checked<Value>(schema: z.ZodType<Value>, given: unknown, refusal: string): Value {
  const result = schema.safeParse(given);
  if (!result.success) throw new UserError(`${refusal}\n${z.prettifyError(result.error)}`);
  return result.data;
}

const settingsSchema = z.strictObject({
  folder: z.string().min(1).default('sessionbook-exports'),
  format: z.preprocess((name) => formatNamed(String(name)), z.enum(FORMATS)).default('markdown'),
});
export type PluginSettings = z.infer<typeof settingsSchema>;

export const parsePluginSettings = (config: unknown): PluginSettings =>
  checked(settingsSchema, config ?? {}, 'Correct the config of `sessionbook` in DSH’s cordis.patch.yml:');

/** What an order for one session has in common with the next. */
const habitSchema = z.object({
  content: z.enum(VIEWS),
  format: z.enum(FORMATS).optional(),
  extras: z.array(z.enum(EXTRAS)).optional(),
});

export const orderSchema = habitSchema.extend({
  content: z.enum([...VIEWS, 'review', 'handoff']),
  budget: z.int().min(1).optional(),
  scope: z.enum(SCOPES).optional(),
  turns: z.array(z.int()).optional(),
  attempts: z.boolean().optional(),
  subagents: z.enum(SUBAGENT_MODES).optional(),
  focus: z.string().optional(),
  window: z.int().min(1).optional(),
  windowLines: z.int().min(1).optional(),
});

const choicesSchema = z.object({
  order: habitSchema.optional(),
  summaries: z.object({ enabled: z.boolean(), language: z.enum(LANGUAGES) }).optional(),
});
type Remembered = z.infer<typeof choicesSchema>;

const choicesFile = (): string => join(configFolder(), 'dsh-plugin.json');

export const remembered = (): Remembered =>
  (existsSync(choicesFile()) && choicesSchema.safeParse(parseJson(readText(choicesFile()))).data) || {};

export function remember(choices: Remembered): void {
  writeAtomically(choicesFile(), JSON.stringify(choicesSchema.parse({ ...remembered(), ...choices })));
}
