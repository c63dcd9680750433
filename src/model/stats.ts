import type { Usage } from './primitives.ts';
import type { Session } from './session.ts';
import type { Step } from './step.ts';
import { addKnown } from './sum.ts';
import type { Entry, Turn } from './turn.ts';
import { stepsOf } from './walk.ts';

/** Counts for one log, without its subagents or nested calls. */
export interface Stats {
  prompts: number;
  turns: number;
  steps: number;
  reasoningBlocks: number;
  toolCalls: number;
}

export function countSession({ turns, counts }: Pick<Session, 'turns' | 'counts'>): Stats {
  const stats = { prompts: 0, turns: 0, steps: 0, reasoningBlocks: 0, toolCalls: 0 };
  for (const turn of turns) {
    if (turn.inherited && !counts.inherited) continue;
    stats.turns++;
    for (const entry of counts.inherited ? turn.entries : ownEntries(turn)) {
      if (entry.type === 'prompt' && (entry.from === 'human' || counts.tasks)) stats.prompts++;
      if (entry.type !== 'step') continue;
      stats.steps++;
      for (const block of entry.blocks) {
        if (block.type === 'reasoning') stats.reasoningBlocks++;
        if (block.type === 'call' && block.status !== 'skipped') stats.toolCalls++;
      }
    }
  }
  return stats;
}

/** The entries that happened in this session, as against being copied into it. */
export const ownEntries = (turn: Turn): Entry[] =>
  turn.inherited ? [] : turn.entries.filter((entry) => !entry.inherited);

/** One billed model call. */
export interface Charge {
  model?: string;
  usage: Usage;
  at?: number;
  tier?: string;
  /** The cost that the log records. */
  logged?: number;
}

function chargesOfStep(step: Step): Charge[] {
  const { model, tier, attempts = [], sideCalls = [] } = step;
  const at = step.at ?? step.startedAt;
  const charges: Charge[] = [];
  for (const attempt of attempts)
    if (attempt.usage) charges.push({ model, usage: attempt.usage, at: attempt.at ?? at, tier });
  if (step.usage) charges.push({ model, usage: step.usage, at, tier, logged: step.costUsd });
  for (const call of sideCalls)
    charges.push({ model: call.model ?? model, usage: call.usage, at, logged: call.costUsd });
  return charges;
}

/** Each charge in a turn: messages, failed attempts, side calls and compactions, but nothing inherited. */
export function chargesOf(turn: Turn): Charge[] {
  return ownEntries(turn).flatMap((entry) => {
    if (entry.type === 'step') return chargesOfStep(entry);
    if (entry.type !== 'compaction' || !entry.usage) return [];
    return [{ model: entry.model, usage: entry.usage, at: entry.at, logged: entry.costUsd }];
  });
}

export const addUsage = (a: Usage, b: Usage): Usage => ({
  input: a.input + b.input,
  output: a.output + b.output,
  cacheRead: a.cacheRead + b.cacheRead,
  cacheWrite: a.cacheWrite + b.cacheWrite,
  cacheWrite1h: addKnown(a.cacheWrite1h, b.cacheWrite1h),
  webSearches: addKnown(a.webSearches, b.webSearches),
  costUsd: addKnown(a.costUsd, b.costUsd),
});

/** Undefined when the log recorded none, which is not the same as zero. */
export function usageOf(turns: Turn[]): Usage | undefined {
  const usages = turns.flatMap(chargesOf).map(({ usage }) => usage);
  return usages.length > 0 ? usages.reduce(addUsage) : undefined;
}

export const totalTokens = (usage: Usage): number =>
  usage.input + usage.output + usage.cacheRead + usage.cacheWrite;

export function durationOf({
  startedAt,
  endedAt,
}: {
  startedAt?: number;
  endedAt?: number;
}): number | undefined {
  return startedAt === undefined || endedAt === undefined ? undefined : Math.max(0, endedAt - startedAt);
}

export const modelsOf = (turns: Turn[]): string[] => [
  ...new Set(turns.flatMap(stepsOf).flatMap((step) => step.model ?? [])),
];

export const lastActivity = ({
  turns,
  startedAt,
}: Pick<Session, 'turns' | 'startedAt'>): number | undefined =>
  turns.map((turn) => turn.endedAt ?? turn.startedAt).findLast((time) => time !== undefined) ?? startedAt;
