// What was tried and did not work, so that the next agent need not try it again.
import { parseAnchor, turnAnchor } from '../../model/anchor.ts';
import type { Journal } from '../../model/journal.ts';
import { code, joined } from '../export/compose.ts';
import { type Act, hasRuns, runsOf } from '../journal/acts.ts';
import { isDenied } from '../journal/denials.ts';
import { explanationOf } from '../journal/explanation.ts';
import { subjectOf } from '../journal/subject.ts';
import { wentWrong } from '../journal/verdict.ts';
import { type Point, snippet } from './point.ts';
import { causeOf } from './state.ts';

const NAMED_FILES = 3;

/** Answers that the user contradicted, and requests that they took back. */
const overruled = ({ turns }: Journal): Point[] =>
  turns.flatMap(({ number, request, result, abandoned }): Point[] => {
    if (abandoned && request)
      return [
        {
          line: (clip) => `Withdrawn by a rewind: ${clip(request)}`,
          evidence: { anchor: turnAnchor({ number }) },
        },
      ];
    if (!result?.contradictedBy) return [];
    const reply = result.contradictedBy.anchor;
    return [
      {
        line: (clip) => `The user contradicted this in ${reply}: ${clip(result.text)}`,
        evidence: result.evidence,
        weight: 2,
      },
    ];
  });

/** Edits after which a check that was failing failed again. A first failure shows only that work had begun. */
function failedFixes(acts: Act[]): Point[] {
  const found: Point[] = [];
  const failing = new Set<string>();
  let edits: Act[] = [];
  for (const act of acts) {
    if (act.edits.some(({ scratch }) => !scratch)) edits.push(act);
    const runs = runsOf(act).filter(({ fact }) => fact.result !== 'unknown');
    const again = runs.find(({ key, fact }) => fact.result === 'failed' && failing.has(key));
    const [first] = edits;
    if (again && first) {
      const paths = [...new Set(edits.flatMap((each) => each.edits.map(({ path }) => path)))];
      found.push({
        line(clip) {
          const idea = explanationOf(first.session.turns, first.evidence.anchor);
          return [
            ['After edits to ', joined(', ', paths.slice(0, NAMED_FILES).map(code))],
            paths.length > NAMED_FILES && ' and more',
            idea && ` (“${clip(idea)}”)`,
            [', ', snippet(again.fact.command, clip), ' still failed: ', causeOf(act, clip)],
            again.fact.resolvedBy && '. It passed later',
          ];
        },
        evidence: first.evidence,
        weight: again.fact.resolvedBy ? 0 : 2,
      });
    }
    for (const { key, fact } of runs) failing[fact.result === 'failed' ? 'add' : 'delete'](key);
    if (runs.length > 0) edits = [];
  }
  return found;
}

/** Calls that were refused, and commands that failed, unless the same one worked later. */
function failedCalls(acts: Act[]): Point[] {
  const standing = new Map<string, Point>();
  for (const act of acts) {
    const { call, evidence } = act;
    const refused = isDenied(act);
    if (call.card.kind === 'question') continue;
    const subject = call.card.kind === 'shell' ? call.card.command : subjectOf(act);
    const key = `${call.card.kind} ${subject}`;
    if (refused) {
      const reason = call.approval?.reason;
      standing.set(key, {
        line: (clip) => [`Refused: ${call.tool} `, snippet(subject, clip), reason && ` (“${clip(reason)}”)`],
        evidence,
        weight: reason ? 3 : 1,
      });
    } else if (
      call.card.kind === 'shell' &&
      !call.card.followUp &&
      !hasRuns(act) &&
      wentWrong(act.job?.whole ?? call)
    )
      standing.set(key, {
        line: (clip) => joined(' ', [snippet(subject, clip), 'failed', causeOf(act, clip)]),
        evidence,
        weight: -1,
      });
    else if (call.status === 'ok') standing.delete(key);
  }
  return [...standing.values()];
}

export function deadEnds(journal: Journal, acts: Act[]): Point[] {
  const turnOf = new Map(acts.map(({ evidence, turn }) => [evidence, turn.number]));
  const placeOf = ({ evidence }: Point): number =>
    turnOf.get(evidence) ?? parseAnchor(evidence.anchor)?.turn ?? 0;
  return [...failedFixes(acts), ...failedCalls(acts), ...overruled(journal)].sort(
    (a, b) => placeOf(a) - placeOf(b),
  );
}
