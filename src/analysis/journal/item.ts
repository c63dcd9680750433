import { turnAnchor } from '../../model/anchor.ts';
import type { LineFact, OpenItem, Outcome, WorkItem } from '../../model/journal.ts';
import { hasRuns } from './acts.ts';
import { standingRuns } from './checks/history.ts';
import { filesOf } from './files.ts';
import { type Group, shipsOnly } from './group.ts';
import { numberPhases } from './phases.ts';
import { totalTime } from './time.ts';

export function itemOf(group: Group, status: Outcome, open: OpenItem[]): WorkItem {
  const records = group.turns.map(({ record }) => record);
  const phases = numberPhases(records.flatMap((record) => record.phases));
  const acts = group.turns.flatMap((notes) => notes.acts.filter(hasRuns));
  const deliveries = records.flatMap((record) => record.deliveries);
  return {
    goal: goalOf(group),
    status,
    turns: records.map(({ number }) => number),
    result: resultOf(group),
    phases,
    files: filesOf(group.turns.flatMap(({ edits }) => edits)),
    tests: standingRuns(acts.flatMap(({ run }) => run ?? [])),
    checks: standingRuns(
      acts.flatMap(({ checks }) => checks).filter(({ fact }) => fact.result !== 'unknown'),
    ),
    weakenings: records.flatMap((record) => record.weakenings),
    commits: records.flatMap((record) => record.commits),
    deliveries: [...new Map(deliveries.map((fact) => [`${fact.kind} ${fact.target}`, fact])).values()],
    pullRequests: records.flatMap((record) => record.pullRequests),
    decisions: records.flatMap((record) => record.decisions),
    open,
    activeMs: totalTime(records),
  };
}

function goalOf({ turns, summary }: Group): LineFact {
  const asked = turns.filter(({ engaged, record }) => engaged && record.request !== '');
  const { record } = asked.find(({ turn }) => !turn.abandoned) ?? asked[0] ?? turns[0];
  const evidence = { anchor: turnAnchor(record) };
  const written = summary?.goal ?? record.title;
  return written ? { text: written, evidence, byModel: true } : { text: record.request, evidence };
}

/** The answer to the last real work: not the one to "commit it" or "thanks". */
function resultOf({ turns, summary }: Group): WorkItem['result'] {
  const answered = turns.filter(({ record, turn }) => record.result && !turn.abandoned);
  const last = turns.at(-1) ?? turns[0];
  // The model's result is out of date once a turn that it never saw has joined the item.
  if (summary?.turns.includes(last.turn.number))
    return { text: summary.result, evidence: { anchor: turnAnchor(last.turn) }, byModel: true };
  const telling = answered.findLast(
    (notes) => !shipsOnly(notes) && (notes.acts.length > 0 || notes.link !== 'assent'),
  );
  return (telling ?? answered.at(-1))?.record.result;
}
