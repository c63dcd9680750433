// Loose ends. Whatever a later call or turn settled is left out.
import { turnAnchor } from '../../model/anchor.ts';
import type { OpenItem } from '../../model/journal.ts';
import { type Act, hasRuns, runsOf } from './acts.ts';
import { untested } from './checks/untested.ts';
import { contradictions } from './claims.ts';
import { openDenials } from './denials.ts';
import type { Group } from './group.ts';
import { type Standing, decisiveTurn } from './outcome.ts';
import type { TurnNotes } from './turn.ts';
import { unmetRequests } from './unmet.ts';

const PRESSING_FIRST: OpenItem['kind'][] = [
  'question',
  'approval',
  'error',
  'unfinished',
  'undelivered',
  'contradicted',
  'failing-test',
  'failing-check',
  'weakened',
  'untested-edits',
  'no-test',
  'unknown-test',
  'denied',
  'todo',
  'summary',
];

export function attentionOf(turns: TurnNotes[], groups: Group[], standing: Standing | undefined): OpenItem[] {
  const acts = turns.flatMap((notes) => notes.acts);
  const kept = turns.filter(({ turn }) => !turn.abandoned);
  // The last turn may yet do what it was asked, or its own point says that it did not.
  const pendingTurn = standing?.outcome === 'finished' ? undefined : decisiveTurn(turns)?.turn.number;
  return [
    ...(standing?.open ?? []),
    ...unmetRequests(kept).filter(({ turn }) => turn !== pendingTurn),
    ...contradictions(kept),
    ...failingRuns(acts.filter(hasRuns)),
    ...kept.flatMap(weakened),
    ...untested(acts),
    ...openDenials(acts, groups),
    ...unfinishedTodos(kept, groups),
    ...groups.flatMap(raisedByModel),
  ].sort((a, b) => PRESSING_FIRST.indexOf(a.kind) - PRESSING_FIRST.indexOf(b.kind) || b.turn - a.turn);
}

function failingRuns(acts: Act[]): OpenItem[] {
  const latest = new Map<string, OpenItem>();
  for (const act of acts) {
    for (const { fact, key } of act.turn.abandoned ? [] : runsOf(act)) {
      if (fact.result !== 'failed' || fact.resolvedBy) continue;
      const point = { text: fact.command, turn: act.turn.number, evidence: fact.evidence };
      latest.set(
        key,
        'kind' in fact
          ? { kind: 'failing-check', ...point }
          : { kind: 'failing-test', count: fact.failed || undefined, ...point },
      );
    }
  }
  return [...latest.values()];
}

const weakened = ({ record }: TurnNotes): OpenItem[] =>
  record.weakenings.flatMap(({ text, undoneBy, evidence }) =>
    undoneBy ? [] : [{ kind: 'weakened', text, turn: record.number, evidence }],
  );

/** The last list counts, and so does one that was dropped for another work item's. */
function unfinishedTodos(turns: TurnNotes[], groups: Group[]): OpenItem[] {
  const groupOf = new Map(groups.flatMap((group) => group.turns.map((notes) => [notes, group] as const)));
  const lists = turns.flatMap((notes) => (notes.record.todos ? [{ notes, ...notes.record.todos }] : []));
  const laterTexts = new Set<string>();
  const laterGroups = new Set<Group | undefined>();
  let cleared = false;
  return lists.reverse().flatMap(({ notes, items, evidence }) => {
    const carriedOn =
      cleared || laterGroups.has(groupOf.get(notes)) || items.some(({ text }) => laterTexts.has(text));
    cleared = items.length === 0;
    laterGroups.add(groupOf.get(notes));
    for (const { text } of items) laterTexts.add(text);
    return items
      .filter(({ status }) => status !== 'done' && !carriedOn)
      .map(({ text }): OpenItem => ({ kind: 'todo', text, turn: notes.turn.number, evidence }));
  });
}

/** Without the model's view of a whole item, only its last turn's points are known to be unsettled. */
function raisedByModel({ summary, turns }: Group): OpenItem[] {
  const last = turns.at(-1) ?? turns[0];
  const points = summary?.open ?? last.summary?.open.map((text) => ({ turn: last.turn.number, text })) ?? [];
  return points.map(({ turn, text }) => ({
    kind: 'summary',
    text,
    turn,
    evidence: { anchor: turnAnchor({ number: turn }) },
    byModel: true,
  }));
}
