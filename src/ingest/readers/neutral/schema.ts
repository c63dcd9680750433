// The format for agents that have no reader. docs/reference/import-format.md describes it.
import { z } from 'zod';
import { toolCardSchema } from '../../../model/card.ts';
import { usageSchema } from '../../../model/primitives.ts';
import { toolCallSchema } from '../../../model/step.ts';
import { turnSchema } from '../../../model/turn.ts';

export const FORMAT = 'sessionbook/1';

/** Built on first use: most imports meet no such file. */
export const lineSchema = z.lazy(() => {
  const at = z.iso.datetime({ offset: true }).optional().describe('ISO 8601, with Z or an offset');
  const text = z.string().optional();
  // Ids are stored unredacted, so they leave no room for a path or an address.
  const id = z.string().regex(/^[\w.:-]{1,128}$/);
  const count = z.int().nonnegative();
  const images = z.array(z.base64()).optional().describe('PNG, JPEG, GIF or WebP files');
  const usage = z.strictObject({
    input: count.describe(usageSchema.shape.input.description!),
    output: count.describe(usageSchema.shape.output.description!),
    cacheRead: count.default(0),
    cacheWrite: count.default(0),
  });
  const charge = { model: text, usage: usage.optional(), costUsd: z.number().nonnegative().optional() };

  return z.discriminatedUnion('type', [
    z
      .strictObject({
        type: z.literal('session'),
        at,
        format: z.literal(FORMAT),
        agent: z
          .string()
          .regex(/^[a-z0-9][a-z0-9-]{0,39}$/)
          .describe('Such as cursor'),
        id: id.describe('Unique among this agent’s sessions, and the same each time the file is written'),
        agentName: text,
        agentVersion: text,
        title: text,
        cwd: text.describe('The working folder, which decides the project'),
        repository: text.describe('The git remote'),
        branch: text,
        parent: id.optional().describe('For a subagent: the id of the session that started it'),
      })
      .describe('The first line, and only that'),
    z
      .strictObject({
        type: z.literal('prompt'),
        at,
        text: z.string(),
        images,
        steering: z.boolean().optional().describe('Joins the turn that is under way'),
        withdrawn: z.boolean().optional().describe('Its turn was taken back'),
      })
      .describe('What a person typed, or a subagent’s task. Starts a turn'),
    z
      .strictObject({ type: z.literal('reply'), at, text, reasoning: text, ...charge })
      .describe('One model call'),
    z
      .strictObject({
        type: z.literal('call'),
        at,
        tool: z.string(),
        input: z.unknown().optional(),
        output: text,
        status: toolCallSchema.shape.status.default('ok'),
        card: toolCardSchema.optional().describe('What the call did. Journals and file history go by it'),
        diff: text.describe('A unified diff, as the hunks of an edit card’s only change'),
        images,
        subagent: id.optional().describe('The id of the session that this call started'),
      })
      .describe('A tool call of the reply before, with its result'),
    z
      .strictObject({ type: z.literal('context'), at, text: z.string(), label: text })
      .describe('Text that reached the model without a person typing it'),
    z
      .strictObject({ type: z.literal('compaction'), at, summary: z.string(), ...charge })
      .describe('A summary that replaced all before it'),
    z
      .strictObject({ type: z.literal('end'), at, end: turnSchema.shape.end, error: text })
      .describe('How the turn ended, if not with a reply'),
  ]);
});

export type Line = z.infer<typeof lineSchema>;
