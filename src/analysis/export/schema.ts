// The JSON export, from which schemas/export.schema.json is generated.
import { z } from 'zod';
import { summarySchema } from '../digest/summary.ts';
import { journalSchema } from '../../model/journal.ts';
import { sessionHeaderSchema } from '../../model/session.ts';
import { turnSchema } from '../../model/turn.ts';
import { EXTRAS, SCOPES, SUBAGENT_MODES, VIEWS } from './choices.ts';

const scopeSchema = z.object({
  view: z.enum(VIEWS),
  context: z.enum(SCOPES).describe('`surface` is only what is still in the model’s context'),
  turns: z.array(z.number()).describe('The numbers of the turns in this file'),
  whole: z.boolean().describe('No turn or step was left out by the choice of turns or context'),
  attempts: z.boolean().describe('Whether failed model calls are included'),
  subagents: z.enum(SUBAGENT_MODES),
  extras: z.array(z.enum(EXTRAS)).describe('What the reasoning view shows beside the reasoning'),
  exporter: z.string().describe('Name and version'),
});

export const exportSchema = z.object({
  schema: z.literal('sessionbook.export/1'),
  session: sessionHeaderSchema
    .omit({ reading: true, patched: true })
    .partial()
    .extend({
      title: z.string(),
      tags: z.array(z.string()).optional(),
      project: z.string().optional(),
      models: z.array(z.string()).optional(),
      running: z.boolean().optional().describe('Still at work when it was exported'),
      journal: journalSchema.optional().describe('Of the turns in this file; in the full view only'),
      get subagents(): z.ZodOptional<z.ZodArray<typeof exportSchema>> {
        return z.array(exportSchema).optional();
      },
    })
    .describe('The conversation view has the title alone. `subagents` is there when they are inline'),
  scope: scopeSchema,
  stats: summarySchema.shape.stats.describe('Of the turns in this file, without subagents or nested calls'),
  turns: z.array(turnSchema),
});

export type ExportDocument = z.infer<typeof exportSchema>;
