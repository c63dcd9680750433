// What a session did, as facts with their evidence. No wording of ours: the interface supplies it.
import { z } from 'zod';
import { todoItemSchema } from './card.ts';
import { flagSchema, idSchema } from './primitives.ts';
import { turnSchema } from './turn.ts';

export const evidenceSchema = z.object({
  anchor: z.string().describe('A turn, step or call, such as t3-s2-c1'),
  session: idSchema.optional().describe('Set when the anchor lies in a subagent'),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const evidence = evidenceSchema;
const byModel = flagSchema.describe('Written or labelled by a model, not taken from the log');

export const outcomeSchema = z.enum(['finished', 'failed', 'interrupted', 'running', 'waiting']);
export type Outcome = z.infer<typeof outcomeSchema>;

export const phaseSchema = z.enum([
  'requirements',
  'research',
  'design',
  'build',
  'review',
  'fix',
  'test',
  'debug',
  'ship',
  'discussion',
]);
export type Phase = z.infer<typeof phaseSchema>;

const phaseFact = z.object({
  phase: phaseSchema,
  repeat: z.number().optional().describe('From 2, within the work item, as in “Review #2”'),
  evidence,
  byModel,
});
export type PhaseFact = z.infer<typeof phaseFact>;

const lineFact = z.object({ text: z.string(), evidence, byModel });
export type LineFact = z.infer<typeof lineFact>;

const fileFact = z.object({
  path: z.string().describe('Relative to the project where it lies inside it'),
  action: z.enum(['add', 'update', 'delete']),
  added: z.number(),
  removed: z.number(),
  phases: z.array(phaseFact.omit({ evidence: true })),
  inferred: flagSchema.describe('Only a shell command suggests the change, so no lines are counted'),
  evidence: evidence.describe('The last change'),
});
export type FileFact = z.infer<typeof fileFact>;

const testFact = z.object({
  runner: z.string(),
  command: z.string().describe('The part of the command line that runs the tests'),
  result: z.enum(['passed', 'failed', 'unknown']),
  passed: z.number().optional(),
  failed: z.number().optional(),
  resolvedBy: evidence.optional().describe('The later pass that covers this failure'),
  failedRuns: z
    .number()
    .optional()
    .describe('In a work item: how often the same tests or check failed before this pass'),
  evidence,
});
export type TestFact = z.infer<typeof testFact>;

const checkFact = testFact.omit({ passed: true, failed: true }).extend({
  kind: z
    .enum(['lint', 'types', 'build', 'other'])
    .describe('`other` may run anything, as `make check` does'),
  command: z.string().describe('The part of the command line that runs the check'),
});
export type CheckFact = z.infer<typeof checkFact>;

const weakeningFact = z.object({
  kind: z.enum(['skipped-test', 'deleted-test', 'silenced', 'allowed-failure', 'bypassed-hooks']),
  text: z.string().describe('The file with the line that did it, or the command'),
  undoneBy: evidence.optional().describe('The later edit that took it back'),
  evidence,
});
export type WeakeningFact = z.infer<typeof weakeningFact>;

const deliveryFact = z.object({
  kind: z.enum(['push', 'merge']),
  target: z
    .string()
    .optional()
    .describe('The branch or tag pushed; the branch or pull request (`#12`) merged'),
  evidence,
});
export type DeliveryFact = z.infer<typeof deliveryFact>;

const commitFact = z.object({
  hash: z.string().optional(),
  message: z.string().optional(),
  branch: z.string().optional(),
  merge: flagSchema,
  replaces: z.array(z.string()).optional().describe('The hashes that it had before `--amend`'),
  evidence,
});
export type CommitFact = z.infer<typeof commitFact>;

const pullRequestFact = z.object({
  url: z.string().optional().describe('Always http or https'),
  number: z.number().optional(),
  title: z.string().optional(),
  evidence,
});
export type PullRequestFact = z.infer<typeof pullRequestFact>;

const questionFact = z.object({ question: z.string(), answer: z.string().optional(), evidence });
export type QuestionFact = z.infer<typeof questionFact>;

const decisionFact = lineFact.extend({
  kind: z
    .enum(['answer', 'plan', 'user', 'agent', 'summary'])
    .describe('An answered question, an approved plan, the user’s or the agent’s words, or a model’s'),
  question: z.string().optional().describe('What an `answer` answers'),
});
export type DecisionFact = z.infer<typeof decisionFact>;

const openItem = z.object({
  kind: z.enum([
    'unfinished',
    'undelivered',
    'contradicted',
    'failing-test',
    'failing-check',
    'weakened',
    'no-test',
    'unknown-test',
    'untested-edits',
    'denied',
    'approval',
    'question',
    'todo',
    'error',
    'summary',
  ]),
  text: z
    .string()
    .describe('The request, claim, command, last file edited, refused call, question, todo, error or remark'),
  count: z.number().optional().describe('Failed tests, untested files, or refused calls'),
  inferred: flagSchema.describe('Only shell commands suggest these edits'),
  turn: z.number(),
  evidence,
  byModel,
});
export type OpenItem = z.infer<typeof openItem>;

/** What turns and work items both list. */
const work = {
  result: lineFact
    .extend({ contradictedBy: evidence.optional().describe('The prompt that says otherwise') })
    .optional()
    .describe('The start of the last answer, or a model’s summary'),
  phases: z.array(phaseFact),
  files: z.array(fileFact),
  tests: z.array(testFact),
  checks: z.array(checkFact),
  weakenings: z.array(weakeningFact).describe('What made a check easier to pass'),
  commits: z.array(commitFact),
  deliveries: z.array(deliveryFact),
  pullRequests: z.array(pullRequestFact),
  decisions: z.array(decisionFact),
  activeMs: z.number().optional(),
};

const turnRecord = z.object({
  number: z.number(),
  request: z.string().describe('One line; empty when nobody asked, or asked with an image alone'),
  continues: z
    .number()
    .optional()
    .describe('The turn whose request it serves, when its own says only “yes” or the like'),
  title: z.string().optional().describe('Always written by a model'),
  end: turnSchema.shape.end,
  abandoned: flagSchema,
  ...work,
  reviews: z.array(lineFact).describe('Reviews handed to a subagent'),
  questions: z.array(questionFact),
  todos: z.object({ items: z.array(todoItemSchema), evidence }).optional(),
});
export type TurnRecord = z.infer<typeof turnRecord>;

const workItem = z.object({
  goal: lineFact,
  status: outcomeSchema,
  turns: z.array(z.number()).describe('Rising, and not always adjacent'),
  ...work,
  tests: work.tests.describe('The last run of each command, without failures that the item went on to mend'),
  checks: work.checks.describe('Likewise, where the result shows'),
  open: z.array(openItem),
});
export type WorkItem = z.infer<typeof workItem>;

export const journalTotalsSchema = z.object({
  open: z.number(),
  decisions: z.number(),
  turns: z.number().describe('Inherited turns excluded'),
  activeMs: z.number().optional().describe('Time inside turns, less waits for the user'),
  files: z.number().describe('Inferred edits excluded'),
  added: z.number(),
  removed: z.number(),
  tests: z.object({ passed: z.number(), failed: z.number(), unknown: z.number() }).describe('Runs'),
  commits: z.number(),
});
export type JournalTotals = z.infer<typeof journalTotalsSchema>;

export const journalSchema = z.object({
  outcome: outcomeSchema,
  evidence: evidence.optional().describe('Where the outcome shows'),
  asked: lineFact.optional().describe('The request that led to the most work'),
  totals: journalTotalsSchema,
  attention: z.array(openItem).describe('Every item’s open points, the most pressing first'),
  files: z.array(fileFact),
  items: z.array(workItem),
  turns: z.array(turnRecord),
  model: z.string().optional().describe('The model behind whatever is marked `byModel`'),
});
export type Journal = z.infer<typeof journalSchema>;

/** What a model said about one turn. */
export interface TurnSummary {
  title: string;
  result: string;
  phases: Phase[];
  decisions: string[];
  open: string[];
}

/** What a model said about a group of turns. */
export interface ItemSummary {
  goal: string;
  result: string;
  turns: number[];
  /** The turns' open points that no later turn settled. */
  open: { turn: number; text: string }[];
}

/** Plain data, already redacted. Whatever is missing falls back to the rules. */
export interface ModelSummaries {
  model: string;
  /** By turn number. */
  turns: Record<number, TurnSummary>;
  items?: ItemSummary[];
}
