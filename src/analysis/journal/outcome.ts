// Where a stretch of work stands.
import { turnAnchor } from '../../model/anchor.ts';
import { oneLine } from '../../model/conversation.ts';
import type { Evidence, OpenItem, Outcome } from '../../model/journal.ts';
import { planTitle } from './decisions.ts';
import { QUESTION_LENGTH, questionsAsked } from './questions.ts';
import { subjectOf } from './subject.ts';
import type { TurnNotes } from './turn.ts';

export interface Standing {
  outcome: Outcome;
  evidence: Evidence;
  /** What the user is asked for, or the error or interruption that ended the work. */
  open: OpenItem[];
}

/** The turn that says how some turns ended: not a withdrawn one, nor a mere `/exit`. */
export const decisiveTurn = (turns: TurnNotes[]): TurnNotes | undefined =>
  turns.findLast(({ engaged, turn }) => engaged && !turn.abandoned) ?? turns.at(-1);

/** Only a session's `latest` turn can still be running or waiting: after any other the user moved on. */
export function standingOf(notes: TurnNotes, latest: boolean, running: boolean): Standing {
  const { turn, record } = notes;
  const awaited = latest && !turn.abandoned ? awaitedIn(notes) : [];
  if (awaited[0]) return { outcome: 'waiting', evidence: awaited[0].evidence, open: awaited };
  const evidence = record.result?.evidence ?? { anchor: turnAnchor(turn) };
  if (turn.end === 'completed' || !notes.engaged) return { outcome: 'finished', evidence, open: [] };
  if (turn.end === 'open' && latest && running) return { outcome: 'running', evidence, open: [] };
  if (turn.end !== 'failed')
    return { outcome: 'interrupted', evidence, open: latest ? unfinished(notes) : [] };
  const text = oneLine(turn.error ?? '', QUESTION_LENGTH);
  // An error that the session got past is history, though its work item stays failed.
  return {
    outcome: 'failed',
    evidence,
    open: latest ? [{ kind: 'error', text, turn: turn.number, evidence }] : [],
  };
}

function unfinished({ turn, record, serves = record }: TurnNotes): OpenItem[] {
  const evidence = { anchor: turnAnchor(turn) };
  return serves.request ? [{ kind: 'unfinished', text: serves.request, turn: turn.number, evidence }] : [];
}

function awaitedIn({ turn, acts, asks, waits }: TurnNotes): OpenItem[] {
  const item = (kind: OpenItem['kind'], text: string, evidence: Evidence): OpenItem => ({
    kind,
    text,
    turn: turn.number,
    evidence,
  });
  if (turn.end === 'open') {
    return acts.flatMap((act) => {
      const { card, status, approval } = act.call;
      if (status !== 'missing') return [];
      if (card.kind === 'question')
        return questionsAsked(act).map(({ question }) => item('question', question, act.evidence));
      return card.kind === 'plan' || approval?.outcome === 'pending'
        ? [item('approval', subjectOf(act), act.evidence)]
        : [];
    });
  }
  if (turn.end !== 'completed') return [];
  if (asks && waits) return [item('question', asks.question, asks.evidence)];
  const last = acts.at(-1);
  if (last?.call.card.kind !== 'plan' || last.call.card.approved !== undefined || last.call.status !== 'ok')
    return [];
  return [item('approval', planTitle(last.call.card.plan), last.evidence)];
}
