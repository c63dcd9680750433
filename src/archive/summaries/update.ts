// Asks the model for the summaries that the store lacks. Whatever goes wrong, the rules still give a journal.
import type { SessionTree } from '../../model/session.ts';
import type { Answer, Ask } from './answer.ts';
import { type Question, type SessionPlan, groupingQuestion, planSession } from './plan.ts';
import { instructionsFor } from './prompts.ts';
import { cleanReply, parseReply } from './replies.ts';
import type { ModelSettings, SummarySettings } from './settings.ts';
import { StoredReplies } from './shelf.ts';

export interface UpdateOptions<Settings extends ModelSettings = SummarySettings> {
  storeDir: string;
  settings: Settings;
  /** Iterated once, so that the sessions need not all be in memory. */
  trees: Iterable<SessionTree>;
  redactText: (text: string) => string;
  log: { info(message: string): void; warn(message: string): void };
}

interface Run extends UpdateOptions<ModelSettings> {
  changed: Set<string>;
  stored: number;
  rejected: number;
  rejectedInARow: number;
  faults: Set<string>;
  stopped: boolean;
}

const MOST_REJECTED_IN_A_ROW = 5;
const PROGRESS_EVERY = 25;

/** Resolves to the ids of the sessions whose summaries changed, and whose pages are now out of date. */
export function updateSummaries(options: UpdateOptions): Promise<string[]> {
  const { settings, log } = options;
  return summarise(options, async (allowed, calls) => {
    const apiKey = settings.apiKeyEnv && process.env[settings.apiKeyEnv];
    if (settings.apiKeyEnv && !apiKey)
      return void log.info(`Summaries: ${settings.apiKeyEnv} is not set, so only stored summaries are used.`);
    const rest = calls > allowed ? `; summaries.maxCalls leaves ${calls - allowed} for later builds` : '';
    log.info(
      `Summaries: making ${allowed} ${allowed === 1 ? 'call' : 'calls'} to ${settings.model} at ${new URL(settings.endpoint).host}${rest}.`,
    );
    return (await import('./endpoint.ts')).connect(settings, apiKey);
  });
}

/** The same with any model. `connect` is called only if there is something to ask. */
export async function summarise(
  options: UpdateOptions<ModelSettings>,
  connect: (allowed: number, calls: number) => Promise<Ask | undefined>,
): Promise<string[]> {
  const { settings } = options;
  const run: Run = {
    ...options,
    changed: new Set(),
    stored: 0,
    rejected: 0,
    rejectedInARow: 0,
    faults: new Set(),
    stopped: false,
  };
  const { sessions, questions, calls } = planAll(run);
  const allowed = Math.min(calls, settings.maxCalls);
  const ask = allowed > 0 && (await connect(allowed, calls));
  if (!ask) return [...run.changed];
  const askAll = async (list: Question[]): Promise<void> => {
    const queue = list.values();
    const work = async (): Promise<void> => {
      for (const question of queue) {
        if (run.stopped) return;
        const storedBefore = run.stored;
        const answer = await ask(instructionsFor(question.task, settings.language), question.material);
        keep(run, question, answer, storedBefore);
      }
    };
    await Promise.all(Array.from({ length: settings.concurrency }, work));
  };
  await askAll(questions);
  await askAll(
    sessions.flatMap((session) => groupingQuestion(session) ?? []).slice(0, allowed - questions.length),
  );
  report(run);
  return [...run.changed];
}

/** Counts every call that is due, but holds only the questions that this build may ask. */
function planAll({ storeDir, settings, trees, redactText, changed }: Run): {
  sessions: SessionPlan[];
  questions: Question[];
  calls: number;
} {
  const sessions: SessionPlan[] = [];
  const questions: Question[] = [];
  let calls = 0;
  for (const tree of trees) {
    // A subagent's work is summarised with its parent's turn.
    if (tree.session.parent) continue;
    const shelf = new StoredReplies(storeDir, tree.session.id, settings);
    if (shelf.redact(redactText)) changed.add(tree.session.id);
    const plan = planSession(tree, shelf);
    if (plan.calls > 0 && calls < settings.maxCalls) {
      sessions.push(plan.session);
      for (const question of plan.questions.slice(0, settings.maxCalls - calls)) questions.push(question);
    }
    calls += plan.calls;
  }
  return { sessions, questions, calls };
}

function noteFault(run: Run, fault: string, storedBefore: number): void {
  run.faults.add(fault);
  // If nothing else got through meanwhile, the endpoint is down for all.
  run.stopped ||= run.stored === storedBefore;
}

function keep(run: Run, { session, task, key, turns }: Question, answer: Answer, storedBefore: number): void {
  if ('fault' in answer) return noteFault(run, answer.fault, storedBefore);
  const reply = 'content' in answer ? parseReply(task, answer.content, turns) : undefined;
  if (!reply) {
    if ('content' in answer && answer.brokenOff)
      return noteFault(run, 'the endpoint broke off a reply', storedBefore);
    session.shelf.reject(key);
    run.rejected++;
    run.stopped ||= ++run.rejectedInARow >= MOST_REJECTED_IN_A_ROW;
    return;
  }
  session.shelf.put(key, cleanReply(reply, run.redactText));
  run.changed.add(session.id);
  run.rejectedInARow = 0;
  if (++run.stored % PROGRESS_EVERY === 0) run.log.info(`Summaries: ${run.stored} stored so far.`);
}

function report({ log, stored, rejected, faults, stopped, settings }: Run): void {
  const causes = [...faults];
  if (rejected > 0)
    causes.push(`${settings.model} refused or gave an unusable reply to ${rejected} of the calls`);
  if (stored > 0) log.info(`Summaries: ${stored} stored.`);
  if (causes.length === 0) return;
  log.warn(
    `Summaries ${stopped ? 'stopped early' : 'are incomplete'}: ${causes.join('; ')}. Journals use the rules where a summary is missing.`,
  );
}
