// What was asked and decided.
import { turnAnchor } from '../../model/anchor.ts';
import { mainRequestOf, requestLine, requestOf } from '../../model/conversation.ts';
import type { DecisionFact, Journal } from '../../model/journal.ts';
import { linkOf } from '../../model/requests.ts';
import type { Turn } from '../../model/turn.ts';
import type { Act } from '../journal/acts.ts';
import { latestOf } from './ending.ts';
import { type HandoffPart, passage, type Point } from './point.ts';

const at = (turn: Turn): { anchor: string } => ({ anchor: turnAnchor(turn) });

/** A request that is quoted whole. */
export interface Quoted {
  turn: Turn;
  label: string;
}

/** The main request, and the last one if it is another. */
export function keyRequests(turns: Turn[], journal: Journal): { goal?: Quoted; last?: Quoted } {
  const main = mainRequestOf(turns);
  const latest = latestOf(turns);
  const served = journal.turns.find(({ number }) => number === latest?.number)?.continues ?? latest?.number;
  const last = turns.find(({ number }) => number === served);
  const unfinished = latest?.end === 'completed' ? '' : ', which is not finished';
  // "Yes please" means little without its question.
  const quoted = (turn: Turn, label: string): Quoted => {
    const question = journal.turns
      .find(({ number }) => number === turn.number)
      ?.decisions.find(({ evidence }) => evidence.anchor === turnAnchor(turn))?.question;
    return { turn, label: question ? `${label}, in answer to “${question}”` : label };
  };
  return {
    goal: main && quoted(main, `The main request${last === main ? unfinished : ''}`),
    last: last && last !== main ? quoted(last, `The last request${unfinished}`) : undefined,
  };
}

export function quote(request: Quoted | undefined): HandoffPart[] {
  const text = request && requestOf(request.turn)?.text;
  return text ? [passage(request.label, text, at(request.turn))] : [];
}

const LONGEST_PROMPT = 4000;
const RULE = /\b(?:don['’]t|do not|never|always|must|instead|rather than|only|stop)\b|不要|别|必须|只/i;

/** Every other prompt that says something of its own. Corrections and rules are kept longest. */
export function otherPrompts(turns: Turn[], quoted: (Quoted | undefined)[]): Point[] {
  const shown = new Set(quoted.map((request) => request && requestOf(request.turn)));
  const said = new Map<string, Point>();
  for (const [index, turn] of turns.entries()) {
    for (const entry of turn.abandoned ? [] : turn.entries) {
      if (entry.type !== 'prompt' || shown.has(entry)) continue;
      const opening = entry.text.trim().slice(0, 300);
      const link = linkOf(opening);
      if (link === 'continue' || link === 'assent') continue;
      const corrects = link === 'sequel' || entry.delivery || turns[index - 1]?.end === 'interrupted';
      said.delete(entry.text);
      said.set(entry.text, {
        line: (clip) => clip(requestLine(entry.text, LONGEST_PROMPT)),
        evidence: at(turn),
        weight: Number(Boolean(corrects)) + 2 * Number(RULE.test(opening)),
      });
    }
  }
  return [...said.values()];
}

const DECIDERS: Record<DecisionFact['kind'], string> = {
  answer: 'The user answered',
  plan: 'The user approved a plan',
  user: 'The user decided',
  agent: 'The agent decided',
  summary: 'According to a model’s summary',
};

export const decisions = ({ turns }: Journal): Point[] =>
  turns
    .flatMap((turn) => turn.decisions)
    .map(({ kind, question, text, evidence }) => ({
      line: (clip) => [`${DECIDERS[kind]}: `, question && `${clip(question)} → `, clip(text)],
      evidence,
      weight: Number(kind !== 'agent' && kind !== 'summary'),
    }));

/** It often says what a short request only points to. */
export function lastPlan(acts: Act[]): HandoffPart[] {
  const plans = acts.flatMap(({ call: { card }, evidence }) =>
    card.kind === 'plan' && card.approved && card.plan
      ? passage('The plan that the user approved', card.plan, evidence)
      : [],
  );
  return plans.slice(-1);
}

/** What the agent said of each piece of work but its `last`, unless the user contradicted it. */
export const reports = ({ turns }: Journal, last: number | undefined): Point[] =>
  turns.flatMap(({ number, result, abandoned, files }) =>
    result && !result.contradictedBy && !abandoned && number !== last
      ? {
          line: (clip) => [result.byModel && 'Model-written: ', clip(result.text)],
          evidence: result.evidence,
          weight: Math.sign(files.length),
        }
      : [],
  );
