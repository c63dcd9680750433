// What a model is shown: a bounded outline, never whole outputs or files.
import { keyLinesOf } from '../../analysis/journal/failure.ts';
import { subjectOf } from '../../analysis/journal/subject.ts';
import { type TurnWork, type WorkCall, workByTurn } from '../../analysis/journal/work.ts';
import { hasFailed } from '../../model/changes.ts';
import { answerOf, oneLine } from '../../model/conversation.ts';
import type { TurnSummary } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { ownEntries } from '../../model/stats.ts';

const MOST_PROMPTS = 4;
const MOST_ACTIONS = 40;
const MESSAGE_LENGTH = 2000;
const ACTION_LENGTH = 240;
const SESSION_LENGTH = 60_000;

/** With more, too little of each turn fits in one call, and the rules group them. */
export const MOST_GROUPED_TURNS = 300;

/** For each turn that has ended and in which the agent did something. */
export function turnMaterials(tree: SessionTree): { number: number; material: string }[] {
  return workByTurn(tree)
    .filter(
      ({ turn }) =>
        turn.end !== 'open' && !turn.abandoned && ownEntries(turn).some(({ type }) => type === 'step'),
    )
    .map((work) => ({ number: work.turn.number, material: turnMaterial(work) }));
}

function turnMaterial({ turn, calls }: TurnWork): string {
  const entries = ownEntries(turn);
  const said = entries.filter(
    (entry) => entry.type === 'prompt' || (entry.type === 'command' && entry === entries[0]),
  );
  const answer = answerOf(turn)
    ?.blocks.map(({ text }) => text)
    .join('\n');
  return JSON.stringify({
    user: ends(said, MOST_PROMPTS, (entry) => shorten(('text' in entry && entry.text) || '')),
    actions: ends(calls, MOST_ACTIONS, actionLine),
    answer: answer && shorten(answer),
    end: turn.end,
  });
}

/** The first and the last of a long list. */
function ends<Item>(list: Item[], most: number, describe: (item: Item) => string): string[] {
  if (list.length <= most) return list.map(describe);
  return [
    ...list.slice(0, most / 2).map(describe),
    `(${list.length - most} more)`,
    ...list.slice(-most / 2).map(describe),
  ];
}

/** The point of a long message is mostly at its start or its end. */
function shorten(text: string): string {
  if (text.length <= MESSAGE_LENGTH) return text;
  return `${text.slice(0, MESSAGE_LENGTH * 0.6)} […] ${text.slice(-MESSAGE_LENGTH * 0.4)}`.toWellFormed();
}

function actionLine(work: WorkCall): string {
  const { call, evidence } = work;
  const { card } = call;
  const subject =
    card.kind === 'question'
      ? card.questions.map(({ question, answers = [] }) => `${question} → ${answers.join(', ')}`).join('; ')
      : card.kind === 'todo'
        ? `left: ${card.items.flatMap(({ status, text }) => (status === 'done' ? [] : text)).join('; ')}`
        : subjectOf(work);
  const result = hasFailed(call)
    ? ` [failed: ${keyLinesOf(call, 1).join('')}]`
    : call.status === 'ok'
      ? ''
      : ` [${call.status}]`;
  return `${evidence.session ? 'subagent ' : ''}${card.kind}: ${oneLine(subject, ACTION_LENGTH)}${result}`;
}

/** Undefined when there is nothing to group, or too much. */
export function sessionMaterial(turns: Record<number, TurnSummary>): string | undefined {
  const entries = Object.entries(turns);
  if (entries.length < 2 || entries.length > MOST_GROUPED_TURNS) return undefined;
  const share = Math.floor(SESSION_LENGTH / entries.length / 3);
  return JSON.stringify(
    entries.map(([turn, { title, result, open }]) => ({
      turn: Number(turn),
      title: oneLine(title, share),
      result: oneLine(result, share),
      open: oneLine(open.join('; '), share) || undefined,
    })),
  );
}
