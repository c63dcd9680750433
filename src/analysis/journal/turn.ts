// What one turn asked, did and answered.
import { stepAnchor, turnAnchor } from '../../model/anchor.ts';
import { answerOf, oneLine, requestLine, requestOf } from '../../model/conversation.ts';
import type {
  DecisionFact,
  Evidence,
  PullRequestFact,
  QuestionFact,
  TurnRecord,
  TurnSummary,
} from '../../model/journal.ts';
import { ownEntries } from '../../model/stats.ts';
import type { Turn } from '../../model/turn.ts';
import type { Act, TurnActs } from './acts.ts';
import { planTitle, statedDecisions } from './decisions.ts';
import type { Edit } from './files.ts';
import { gistOf } from './gist.ts';
import { phasesOf, reviewSubject } from './phases.ts';
import { closingQuestion, isOffer, questionsAsked } from './questions.ts';
import { type Link, intentOf, linkOf } from '../../model/requests.ts';
import { pullRequestIn, pullRequestOf } from './shell/shipping.ts';
import { activeTimeOf } from './time.ts';

export const LINE_LENGTH = 160;

/** A turn's record, and what the rules that look across turns need besides. */
export interface TurnNotes {
  /** Its `files` wait for the phases to be numbered. */
  record: TurnRecord;
  turn: Turn;
  acts: Act[];
  edits: Edit[];
  link?: Link;
  /** The earlier turn whose request this one only continues. */
  serves?: TurnRecord;
  /** False for a turn that only ran a command such as `/model`. */
  engaged: boolean;
  /** The question that closes its answer. */
  asks?: QuestionFact;
  /** The work cannot go on until `asks` is answered. */
  waits: boolean;
  summary?: TurnSummary;
}

export function notesOf(
  work: TurnActs,
  summary: TurnSummary | undefined,
  before: TurnActs | undefined,
): TurnNotes {
  const { turn, acts } = work;
  const own = { ...turn, entries: ownEntries(turn) };
  const cards = Object.groupBy(acts, ({ call }) => call.card.kind);
  const asked = requestOf(own);
  const request = requestLine(asked?.text ?? '', LINE_LENGTH);
  const link = request ? linkOf(request) : undefined;
  // To carry on after a failed test is to fix it.
  const mends = link && before?.acts.findLast(({ run }) => run)?.run?.fact.result === 'failed';
  const answer = answerIn(own);
  const edits = acts.flatMap((act) => act.edits).filter(({ scratch }) => !scratch);
  const results = resultsOf(acts);
  const questions = cards.question?.flatMap(questionsAsked) ?? [];
  const question = answer && turn.end === 'completed' && closingQuestion(answer.text);
  const asks = question ? { question, evidence: answer.evidence } : undefined;
  const waits = asks !== undefined && !(edits.length + results.commits.length > 0 && isOffer(asks.question));
  const record: TurnRecord = {
    number: turn.number,
    request,
    end: turn.end,
    abandoned: turn.abandoned,
    result: answer && { text: gistOf(answer.text), evidence: answer.evidence },
    phases: phasesOf(acts, intentOf(request) ?? (mends ? 'fix' : undefined), asked && answer?.evidence),
    files: [],
    ...results,
    pullRequests: pullRequestsIn(own, cards.shell ?? []),
    decisions: turn.abandoned
      ? []
      : [
          ...decisionsIn(own, cards.plan ?? [], questions),
          ...(answer ? statedDecisions('agent', answer.text, answer.evidence) : []),
        ],
    reviews: (cards.delegate ?? []).flatMap(({ call, evidence }) => {
      const subject = reviewSubject(call);
      return subject === undefined ? [] : [{ text: oneLine(subject, LINE_LENGTH), evidence }];
    }),
    questions: asks && waits ? [...questions, asks] : questions,
    todos: todosIn(acts),
    activeMs: activeTimeOf(work),
  };
  if (summary) applySummary(record, edits, summary);
  const engaged = own.entries.some(({ type }) => type === 'prompt' || type === 'step');
  return {
    record,
    turn,
    acts,
    edits,
    link,
    engaged,
    asks,
    waits,
    summary,
  };
}

type Results = Pick<TurnRecord, 'tests' | 'checks' | 'weakenings' | 'commits' | 'deliveries'>;

function resultsOf(acts: Act[]): Results {
  const results: Results = { tests: [], checks: [], weakenings: [], commits: [], deliveries: [] };
  for (const { run, checks, weakenings, commits, deliveries } of acts) {
    if (run) results.tests.push(run.fact);
    for (const { fact } of checks) results.checks.push(fact);
    for (const fact of weakenings) results.weakenings.push(fact);
    for (const fact of commits) results.commits.push(fact);
    for (const fact of deliveries) results.deliveries.push(fact);
  }
  return results;
}

function answerIn(turn: Turn): { text: string; evidence: Evidence } | undefined {
  const answer = answerOf(turn);
  if (!answer || answer.step.interrupted) return undefined;
  const text = answer.blocks.map((block) => block.text).join('\n\n');
  // An answer that ran out of tokens must not pass for a whole one.
  return {
    text: turn.end === 'limit' ? `${text.trimEnd()}…` : text,
    evidence: { anchor: stepAnchor(turn, answer.step) },
  };
}

function pullRequestsIn(turn: Turn, acts: Act[]): PullRequestFact[] {
  const opened = acts.flatMap(({ job }) => {
    const pullRequest = job && pullRequestOf(job.whole);
    return pullRequest ? [{ ...pullRequest, evidence: job.evidence }] : [];
  });
  for (const entry of turn.entries) {
    const linked = entry.type === 'notice' && entry.kind === 'pull-request' && pullRequestIn(entry.text);
    if (linked && !opened.some(({ url }) => url === linked.url)) {
      opened.push({ ...linked, evidence: { anchor: turnAnchor(turn) } });
    }
  }
  return opened;
}

function decisionsIn(turn: Turn, acts: Act[], questions: QuestionFact[]): DecisionFact[] {
  return [
    ...turn.entries.flatMap((entry) =>
      entry.type === 'prompt' && entry.from === 'human'
        ? statedDecisions('user', entry.text, { anchor: turnAnchor(turn) })
        : [],
    ),
    ...questions.flatMap(({ question, answer, evidence }): DecisionFact[] =>
      answer ? [{ kind: 'answer', question, text: answer, evidence }] : [],
    ),
    ...acts.flatMap(({ call: { card }, evidence }): DecisionFact[] =>
      card.kind === 'plan' && card.approved ? [{ kind: 'plan', text: planTitle(card.plan), evidence }] : [],
    ),
  ];
}

/** A subagent's list is its own affair. */
function todosIn(acts: Act[]): TurnRecord['todos'] {
  const last = acts.findLast(
    ({ call, evidence }) => call.card.kind === 'todo' && call.status === 'ok' && !evidence.session,
  );
  if (last?.call.card.kind !== 'todo') return undefined;
  const items = last.call.card.items.map(({ text, status }) => ({
    text: oneLine(text, LINE_LENGTH),
    status,
  }));
  return { items, evidence: last.evidence };
}

/** A model labels and summarises; files, tests, commits and answered questions stay as the log has them. */
function applySummary(record: TurnRecord, edits: Edit[], summary: TurnSummary): void {
  const mark = { evidence: { anchor: turnAnchor(record) }, byModel: true } as const;
  record.title = summary.title;
  record.result = { text: summary.result, ...mark };
  record.phases = summary.phases.map((phase) => ({ phase, ...mark }));
  record.decisions = [
    ...record.decisions.filter(({ kind }) => kind === 'answer' || kind === 'plan'),
    ...summary.decisions.map((text): DecisionFact => ({ kind: 'summary', text, ...mark })),
  ];
  for (const edit of edits) {
    edit.phase =
      record.phases.find(({ phase }) => phase === edit.phase?.phase) ??
      record.phases.find(({ phase }) => phase === 'build' || phase === 'fix');
  }
}
