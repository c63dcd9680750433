import { z } from 'zod';
import { flagSchema, idSchema, timeSchema } from './primitives.ts';
import { turnSchema } from './turn.ts';

export const sessionHeaderSchema = z.object({
  id: idSchema,
  sourceId: z.string().describe('The log’s own id'),
  agent: z.string().describe('Such as dsh, claude-code or codex'),
  agentName: z.string().describe('The agent’s name for display'),
  agentVersion: z.string().optional(),
  title: z.string().optional().describe('Only a title that the log records'),
  cwd: z.string().optional().describe('POSIX or Windows, whatever system reads it'),
  root: z.string().optional().describe('The root of the repository or worktree that `cwd` lies in'),
  checkout: z.string().optional().describe('The main checkout, where `root` is a worktree'),
  repository: z.string().optional().describe('The git remote'),
  nameHashes: z
    .partialRecord(z.enum(['cwd', 'root', 'checkout', 'repository']), z.array(z.number()))
    .optional()
    .describe('For each name in these paths, last first: a 16-bit hash if it is masked, or else 0'),
  branch: z.string().optional(),
  preset: z.string().optional().describe('The agent’s preset, or a subagent’s role'),
  startedAt: timeSchema.optional(),
  parent: idSchema.optional().describe('Set for subagents only'),
  parentCall: z.string().optional().describe('The `sourceId` of the call that started this subagent'),
  children: z.array(idSchema).optional().describe('Subagents that this log names; their logs may be gone'),
  forkedFrom: idSchema.optional(),
  absorbs: z
    .array(idSchema)
    .optional()
    .describe('Ids under which a store may hold parts of this session as sessions of their own'),
  costUsd: z
    .number()
    .optional()
    .describe('The last total that the log records, subagents included. Later work may be missing from it'),
  costUntil: timeSchema.optional().describe('The time of the last message before that total'),
  counts: z
    .object({ tasks: flagSchema, inherited: flagSchema })
    .describe(
      'Whether this agent’s convention counts a subagent’s task as a prompt, and inherited parts at all',
    ),
  unknown: z.record(z.string(), z.number()).optional().describe('Kinds of event that the reader skipped'),
  reading: z.number().optional().describe('The generation of the readers that read it; absent for the first'),
  patched: flagSchema.describe('Some turns come from a damaged copy, although none shows a gap'),
  revisedAt: timeSchema
    .optional()
    .describe(
      'When the log last changed. Only for agents that delete records, whose shorter log may be the newer one',
    ),
  person: z.string().optional().describe('Who the session is credited to'),
});
export type SessionHeader = z.infer<typeof sessionHeaderSchema>;

export const sessionSchema = sessionHeaderSchema.extend({ turns: z.array(turnSchema) });

/** As a reader returns it: may hold secrets, and goes nowhere but to the redactor. */
export type Session = z.infer<typeof sessionSchema>;

declare const redacted: unique symbol;

/** Only the redactor and the store make one, and everything after them takes nothing else. */
export type RedactedSession = Session & { readonly [redacted]: true };

/** A stored session as the archive presents it, with what only the whole archive and its settings can tell. */
export type ArchivedSession = RedactedSession & {
  /** Its label, or else the logged title, or else the start of its main request. */
  title: string;
  tags?: string[];
  project: string;
  /** Its last turn is open, and was active shortly before the archive was opened. */
  running: boolean;
};

/** A session and its subagents, whose calls name them in `subagents` wherever the link is known. */
export interface SessionTree {
  session: ArchivedSession;
  children: SessionTree[];
}
