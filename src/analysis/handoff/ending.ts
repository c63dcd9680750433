// Where the work stopped.
import { stepAnchor } from '../../model/anchor.ts';
import { answerOf, requestOf } from '../../model/conversation.ts';
import type { Journal, OpenItem } from '../../model/journal.ts';
import type { Turn } from '../../model/turn.ts';
import { stepsOf } from '../../model/walk.ts';
import { paragraph, strong } from '../export/compose.ts';
import { OPEN_KINDS } from '../export/formats/journal.ts';
import type { Act } from '../journal/acts.ts';
import { andMore } from '../journal/and-more.ts';
import { hasEnded } from '../journal/shell/ending.ts';
import { INCIDENTAL, invocationsOf } from '../journal/shell/invocations.ts';
import { subjectOf } from '../journal/subject.ts';
import { wentWrong } from '../journal/verdict.ts';
import { type HandoffPart, passage, type Point, points, snippet } from './point.ts';

/** Not a withdrawn turn, nor a mere `/exit`. */
export const latestOf = (turns: Turn[]): Turn | undefined =>
  turns.findLast(
    (turn) => !turn.abandoned && (stepsOf(turn).length > 0 || requestOf(turn)?.type === 'prompt'),
  );

export const lastAnswered = (turns: Turn[]): Turn | undefined =>
  turns.findLast((turn) => !turn.abandoned && turn.end === 'completed' && answerOf(turn));

export function answer(turn: Turn | undefined): HandoffPart[] {
  const found = turn && answerOf(turn);
  if (!found) return [];
  const text = found.blocks.map((block) => block.text).join('\n\n');
  return [
    passage(`The agent’s last full answer, at the end of turn ${turn.number}`, text, {
      anchor: stepAnchor(turn, found.step),
    }),
  ];
}

const LAST_CALLS = 4;

/** Exit code 0 says nothing of a command before a pipe or a semicolon. */
function resultOf({ call, job }: Act): string {
  if (wentWrong(job?.whole ?? call)) return 'failed';
  if (call.status !== 'ok') return call.status === 'missing' ? 'no result recorded' : call.status;
  if (!job) return 'ok';
  if (!hasEnded(job.whole)) return 'not seen to end';
  const commands = invocationsOf(job.whole.card).filter(({ program }) => !INCIDENTAL.test(program));
  return commands.every(({ provenByZero }) => provenByZero) ? 'ok' : 'ran; see its output';
}

/** How far the agent had got in a last turn that it did not finish. */
export function lastSteps(turns: Turn[], acts: Act[]): HandoffPart[] {
  const turn = latestOf(turns);
  if (!turn || turn.end === 'completed') return [];
  const remarks = stepsOf(turn).flatMap((step) =>
    step.blocks.flatMap((block) =>
      block.type === 'text' && block.text.trim()
        ? passage('The agent’s last words', block.text, { anchor: stepAnchor(turn, step) })
        : [],
    ),
  );
  const calls = acts
    .filter((act) => act.turn === turn)
    .slice(-LAST_CALLS)
    .map((act): Point => ({
      line: (clip) => [`${act.call.tool} `, snippet(subjectOf(act), clip), `: ${resultOf(act)}`],
      evidence: act.evidence,
    }));
  return [
    ...remarks.slice(-1),
    ...(calls.length > 0 ? [() => paragraph('Its last calls:'), points(calls, 0.5)] : []),
  ];
}

/** These show under other headings. */
const TOLD_ELSEWHERE = new Set<OpenItem['kind']>(['unfinished', 'denied']);

export function openPoints({ attention }: Journal): HandoffPart[] {
  const open = attention
    .filter(({ kind }) => !TOLD_ELSEWHERE.has(kind))
    .map(({ kind, text, count, evidence, byModel }, index): Point => ({
      line: (clip) => [
        strong(`${OPEN_KINDS[kind]}${byModel ? ', model-written' : ''}:`),
        ' ',
        clip(text),
        andMore({ kind, count }),
      ],
      evidence,
      weight: -index,
    }));
  return open.length > 0 ? [() => paragraph('Still open:'), points(open, 2)] : [];
}
