import type { Journal, JournalTotals, ModelSummaries, OpenItem, TurnRecord } from '../../model/journal.ts';
import { turnAnchor } from '../../model/anchor.ts';
import { sumLines } from '../../model/changes.ts';
import { mainRequestOf } from '../../model/conversation.ts';
import type { SessionTree } from '../../model/session.ts';
import { sumOf } from '../../model/sum.ts';
import { actsByTurn } from './acts.ts';
import { attentionOf } from './attention.ts';
import { filesOf } from './files.ts';
import { type Group, groupsByModel, groupsByRules, repliesTo } from './group.ts';
import { itemOf } from './item.ts';
import { decisiveTurn, standingOf } from './outcome.ts';
import { settles } from './decisions.ts';
import { totalTime } from './time.ts';
import { type TurnNotes, notesOf } from './turn.ts';
import { append } from './work.ts';

/** Pure, and linear in the session. The tree may hold only some of the session's turns. */
export function journalOf(tree: SessionTree, summaries?: ModelSummaries): Journal {
  const turns = actsByTurn(tree).map((work, index, all) =>
    notesOf(work, summaries?.turns[work.turn.number], all[index - 1]),
  );
  // A subagent's questions are for its parent, not for the user.
  if (tree.session.parent) for (const notes of turns) notes.waits = false;
  noteReplies(turns);
  const groups = groupsByModel(turns, summaries?.items) ?? groupsByRules(turns);
  groups.forEach(noteContinuations);

  const { running } = tree.session;
  const latest = decisiveTurn(turns);
  const standing = latest && standingOf(latest, true, running);
  const attention = attentionOf(turns, groups, standing);
  const openByTurn = new Map<number, OpenItem[]>();
  for (const item of attention) append(openByTurn, item.turn, item);

  const items = groups.map((group) => {
    const last = decisiveTurn(group.turns) ?? group.turns[0];
    const open = group.turns.flatMap(({ turn }) => openByTurn.get(turn.number) ?? []);
    return itemOf(group, standingOf(last, last === latest, running).outcome, open);
  });
  const facts = {
    attention,
    // Phases are numbered within an item, so across items they would mislead.
    files: filesOf(turns.flatMap(({ edits }) => edits.map((edit) => ({ ...edit, phase: undefined })))),
    items,
    turns: turns.map(({ record, edits }) => ({ ...record, files: filesOf(edits) })),
  };
  const main = mainRequestOf(tree.session.turns);
  const asked = turns.find(({ turn }) => turn === main)?.record;
  return {
    outcome: standing?.outcome ?? 'finished',
    evidence: standing?.evidence,
    asked: asked && { text: asked.request, evidence: { anchor: turnAnchor(asked) } },
    totals: totalsOf(facts),
    ...facts,
    model: turns.some(({ summary }) => summary) ? summaries?.model : undefined,
  };
}

/** "Continue" and "yes" explain nothing, so such a turn serves the last request of its item that does. */
function noteContinuations({ turns }: Group): void {
  let asked: TurnRecord | undefined;
  for (const notes of turns) {
    const { record, link, engaged } = notes;
    if (asked && (record.request === '' || link === 'continue' || link === 'assent')) {
      notes.serves = asked;
      record.continues = asked.number;
    } else if (engaged && !record.abandoned && record.request) asked = record;
  }
}

/** A question that closes one turn is answered by the prompt of the next. */
function noteReplies(turns: TurnNotes[]): void {
  turns.forEach((notes, index) => {
    const before = turns[index - 1];
    if (!before?.asks || before.turn.number !== notes.turn.number - 1 || !repliesTo(notes, before)) return;
    const { record, link } = notes;
    before.asks.answer = record.request;
    if (
      record.abandoned ||
      record.decisions.some(({ kind }) => kind === 'user') ||
      !settles(record.request, link, before.asks.question)
    )
      return;
    const evidence = { anchor: turnAnchor(record) };
    record.decisions.unshift({
      kind: 'answer',
      question: before.asks.question,
      text: record.request,
      evidence,
    });
  });
}

function totalsOf({
  attention,
  files,
  turns,
}: Pick<Journal, 'attention' | 'files' | 'turns'>): JournalTotals {
  const tests = { passed: 0, failed: 0, unknown: 0 };
  for (const turn of turns) for (const { result } of turn.tests) tests[result]++;
  return {
    open: attention.length,
    decisions: sumOf(turns, ({ decisions }) => decisions.length),
    turns: turns.length,
    activeMs: totalTime(turns),
    files: files.filter(({ inferred }) => !inferred).length,
    ...sumLines(files),
    tests,
    commits: sumOf(turns, ({ commits }) => commits.length),
  };
}
