// The stages that a turn went through, told from its calls and from what was asked.
import type { Evidence, Phase, PhaseFact } from '../../model/journal.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Act } from './acts.ts';
import type { Intent } from '../../model/requests.ts';
import { ships } from './shell/shipping.ts';
import { mainInvocationOf } from './shell/invocations.ts';

const REVIEW = /\b(?:review(?:er|ing)?|audit(?:or)?|critique)\b|审查|评审|审核/i;
const ACTS_ON_REVIEW = /^(?:fix|address|apply|implement|add|build|write)\b|^(?:修复|实现|处理)/i;
const LOOKS =
  /^(?:(?:cat|ls|rg|e?grep|find|fd|head|tail|sed|nl|wc|tree|stat|file|jq|Get-\w+|Select-String) |git (?:log|show|diff|blame|grep)$|gh issue$)/;
const DESIGN_DOCUMENT = /(?:^|[/_-])(?:plans?|designs?|adr|rfcs?)(?:[/_-].*)?\.mdx?$/i;

/** What a call asked a subagent to review, if it did. */
export function reviewSubject({ card, status }: ToolCall): string | undefined {
  if (card.kind !== 'delegate' || card.followUp || /^(failed|denied|skipped)$/.test(status)) return undefined;
  const subject =
    card.description ?? card.prompt?.trimStart().slice(0, 200).split('\n', 1)[0] ?? card.role ?? '';
  const asked = REVIEW.test(subject.slice(0, 60)) && !ACTS_ON_REVIEW.test(subject);
  return asked || REVIEW.test(card.role?.replaceAll('_', ' ') ?? '') ? subject : undefined;
}

interface Progress {
  intent: Intent | undefined;
  /** A test has failed and none has passed since. */
  failing: boolean;
  /** Likewise for a lint, type or build check. */
  checkFails?: boolean;
  reviewed: boolean;
  edited: boolean;
  reviewers: Set<string>;
}

/** Also marks each edit with the phase that made it. `answer` is the reply to a request, if there is one. */
export function phasesOf(acts: Act[], intent: Intent | undefined, answer: Evidence | undefined): PhaseFact[] {
  const progress: Progress = { intent, failing: false, reviewed: false, edited: false, reviewers: new Set() };
  const phases: PhaseFact[] = [];
  for (const act of acts) {
    const phase = phaseOf(act, progress);
    if (phase && phase !== phases.at(-1)?.phase) phases.push({ phase, evidence: act.evidence });
    for (const edit of act.edits) edit.phase = phases.at(-1);
    // A call that edits and then tests is in both phases.
    if (act.run && phase !== 'test' && phase !== 'review')
      phases.push({ phase: 'test', evidence: act.evidence });
    if (act.run && act.run.fact.result !== 'unknown') progress.failing = act.run.fact.result === 'failed';
    for (const { fact } of act.checks)
      if (fact.result !== 'unknown') progress.checkFails = fact.result === 'failed';
    if (!ships(act.call)) continue;
    // Looking over the changes on the way to a commit is not research.
    if (phases.length === 1 && phases[0]?.phase === 'research') phases.pop();
    if (phases.at(-1)?.phase !== 'ship') phases.push({ phase: 'ship', evidence: act.evidence });
    progress.edited = true;
  }
  if (!answer) return phases;
  const concluded = (intent === 'design' || intent === 'requirements') && !progress.edited;
  if (concluded && phases.at(-1)?.phase !== intent) return [...phases, { phase: intent, evidence: answer }];
  if (acts.length > 0) return phases;
  return [{ phase: intent === 'review' ? 'review' : 'discussion', evidence: answer }];
}

function phaseOf(act: Act, progress: Progress): Phase | undefined {
  const { card, status, subagents } = act.call;
  if (status === 'denied' || status === 'skipped') return undefined;
  if (act.edits.length > 0) {
    if (act.edits.every(({ path }) => DESIGN_DOCUMENT.test(path))) return 'design';
    progress.edited = true;
    return progress.failing || progress.checkFails || progress.reviewed || progress.intent === 'fix'
      ? 'fix'
      : 'build';
  }
  if (reviewSubject(act.call) !== undefined || progress.reviewers.has(act.session.id)) {
    for (const id of subagents ?? []) progress.reviewers.add(id);
    const wasReviewed = progress.reviewed;
    progress.reviewed = true;
    return card.kind === 'delegate' || !wasReviewed ? 'review' : undefined;
  }
  if (act.run) return 'test';
  if (card.kind === 'plan') return 'design';
  if (card.kind === 'question') return progress.edited ? undefined : 'requirements';
  if (!looksAround(act.call)) return undefined;
  if (progress.failing) return progress.edited ? undefined : 'debug';
  // Reading between edits is part of making them.
  if (progress.edited || progress.reviewed) return undefined;
  return progress.intent === 'review' ? 'review' : progress.intent === 'fix' ? 'debug' : 'research';
}

function looksAround({ card }: ToolCall): boolean {
  if (card.kind !== 'shell') return card.kind === 'read' || card.kind === 'search' || card.kind === 'web';
  const main = mainInvocationOf(card);
  return main !== undefined && LOOKS.test(`${main.program} ${main.args[0]}`);
}

/** Numbers a work item's repeats in place, and returns its phases. One that runs on into the next turn is no repeat. */
export function numberPhases(phases: PhaseFact[]): PhaseFact[] {
  const counts = new Map<Phase, number>();
  return phases.filter((fact, index) => {
    const isNew = fact.phase !== phases[index - 1]?.phase;
    const count = (counts.get(fact.phase) ?? 0) + (isNew ? 1 : 0);
    counts.set(fact.phase, count);
    if (count > 1) fact.repeat = count;
    return isNew;
  });
}
