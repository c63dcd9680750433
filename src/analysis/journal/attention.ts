// Loose ends. Whatever a later call or turn settled is left out.
import { turnAnchor } from '../../model/anchor.ts';
import { hasFailed } from '../../model/changes.ts';
import type { OpenItem } from '../../model/journal.ts';
import type { Act } from './acts.ts';
import type { Group } from './group.ts';
import { isAbsolute } from './shell/paths.ts';
import { subjectOf } from './subject.ts';
import type { TurnNotes } from './turn.ts';

const PRESSING_FIRST: OpenItem['kind'][] = [
  'question',
  'approval',
  'error',
  'failing-test',
  'untested-edits',
  'unknown-test',
  'denied',
  'todo',
  'summary',
];

/** No test is expected to notice a change to these. */
const NOT_CODE =
  /\.(?:mdx?|txt|rst|adoc|png|jpe?g|gif|svg|webp)$|(?:^|\/)(?:\.gitignore|LICENSE|CHANGELOG|README)$/i;

export function attentionOf(turns: TurnNotes[], groups: Group[], standing: OpenItem[]): OpenItem[] {
  const acts = turns.flatMap((notes) => notes.acts);
  const kept = turns.filter(({ turn }) => !turn.abandoned);
  return [
    ...standing,
    ...failingTests(acts),
    ...sinceLastTest(acts),
    ...denials(acts),
    ...unfinishedTodos(kept, groups),
    ...groups.flatMap(raisedByModel),
  ].sort((a, b) => PRESSING_FIRST.indexOf(a.kind) - PRESSING_FIRST.indexOf(b.kind) || b.turn - a.turn);
}

function failingTests(acts: Act[]): OpenItem[] {
  const latest = new Map<string, OpenItem>();
  for (const { run, turn } of acts) {
    if (run?.fact.result !== 'failed' || run.fact.resolvedBy || turn.abandoned) continue;
    const { command, failed, evidence } = run.fact;
    latest.set(run.key, {
      kind: 'failing-test',
      text: command,
      count: failed || undefined,
      turn: turn.number,
      evidence,
    });
  }
  return [...latest.values()];
}

function sinceLastTest(acts: Act[]): OpenItem[] {
  const index = acts.findLastIndex(({ run }) => run);
  const tested = acts[index];
  if (!tested?.run) return [];
  const open: OpenItem[] = [];
  const { result, command, evidence } = tested.run.fact;
  if (result === 'unknown')
    open.push({ kind: 'unknown-test', text: command, turn: tested.turn.number, evidence });
  const edits = acts.slice(index + 1).flatMap(({ edits, turn }) =>
    edits
      // Clearing away scratch files, or writing outside the project, puts no test in doubt.
      .filter(
        ({ path, inferred, action }) =>
          !NOT_CODE.test(path) &&
          !(isAbsolute(path) && tested.session.cwd) &&
          !(inferred && action === 'delete'),
      )
      .map((edit) => ({ ...edit, turn: turn.number })),
  );
  const last = edits.findLast(({ inferred }) => !inferred) ?? edits.at(-1);
  const count = new Set(edits.map(({ path }) => path)).size;
  if (last)
    open.push({
      kind: 'untested-edits',
      text: last.path,
      count,
      inferred: last.inferred,
      turn: last.turn,
      evidence: last.evidence,
    });
  return open;
}

/** A refusal is settled once the same thing has been allowed. */
function denials(acts: Act[]): OpenItem[] {
  const refused = new Map<string, OpenItem>();
  for (const act of acts) {
    const { card, status, approval } = act.call;
    const denied = status === 'denied' || approval?.outcome === 'denied';
    if (card.kind === 'question' || act.turn.abandoned || (!denied && refused.size === 0)) continue;
    const text = subjectOf(act);
    const key = card.kind === 'plan' ? 'plan' : `${card.kind === 'write' ? 'edit' : card.kind} ${text}`;
    if (denied) refused.set(key, { kind: 'denied', text, turn: act.turn.number, evidence: act.evidence });
    else if (status === 'ok' && !hasFailed(act.call)) refused.delete(key);
  }
  // An agent that is refused tends to try several ways, which make one point.
  const byTurn = new Map<number, OpenItem>();
  for (const item of refused.values()) {
    const first = byTurn.get(item.turn) ?? item;
    byTurn.set(item.turn, { ...first, count: (first.count ?? 0) + 1 });
  }
  return [...byTurn.values()];
}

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
