import { z } from 'zod';
import { sessionUrl } from '../../model/anchor.ts';
import { type Journal, journalTotalsSchema, outcomeSchema } from '../../model/journal.ts';
import { idSchema, timeSchema } from '../../model/primitives.ts';
import type { SessionTree } from '../../model/session.ts';
import { countSession, lastActivity, modelsOf } from '../../model/stats.ts';
import { familySpend } from '../cost/spend.ts';
import { refsOf } from './refs.ts';

/** A row of `sessions.json` and of `list --json`, and an entry of the `sessions` collection. */
export const summarySchema = z.object({
  id: idSchema,
  sourceId: z.string(),
  agent: z.string(),
  agentName: z.string(),
  title: z.string(),
  url: z.string().describe('From the site root, without the base'),
  parent: idSchema.optional().describe('Set for subagents only'),
  forkedFrom: idSchema.optional(),
  project: z.string(),
  person: z.string().optional(),
  models: z.array(z.string()),
  tags: z.array(z.string()).optional(),
  branches: z.array(z.string()).optional(),
  commits: z.array(z.string()).optional().describe('Hashes as the log shows them'),
  pullRequests: z.array(z.number()).optional().describe('Opened or merged'),
  startedAt: timeSchema.optional(),
  endedAt: timeSchema.optional(),
  outcome: outcomeSchema,
  stats: z.object({
    prompts: z.number(),
    turns: z.number(),
    steps: z.number(),
    reasoningBlocks: z.number(),
    toolCalls: z.number(),
  }),
  totals: journalTotalsSchema
    .extend({
      tokens: z
        .number()
        .optional()
        .describe('Input, output, cache reads and cache writes; absent if the log has none'),
      costUsd: z
        .number()
        .optional()
        .describe('As logged, or else estimated at list prices; absent if no call has a price'),
      notPriced: z.array(z.string()).optional().describe('The models that `costUsd` leaves out'),
    })
    .describe('Subagents count, and copied history does not'),
});
export type Summary = z.infer<typeof summarySchema>;

export function summaryOf(tree: SessionTree, journal: Journal): Summary {
  const { session } = tree;
  const { outcome, totals } = journal;
  const { id, sourceId, agent, agentName, title, parent, forkedFrom, project, person, startedAt } = session;
  return {
    id,
    sourceId,
    agent,
    agentName,
    title,
    url: sessionUrl(id),
    parent,
    forkedFrom,
    project,
    person,
    models: modelsOf(session.turns),
    ...refsOf(tree, journal),
    startedAt,
    endedAt: lastActivity(session),
    outcome,
    stats: countSession(session),
    totals: { ...totals, ...familySpend(tree) },
  };
}
