// The journal's facts by the call that they belong to, for a transcript to show beside it.
import { type LineCounts, sumLines } from '../../model/changes.ts';
import type { Evidence } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import type { ToolCall } from '../../model/step.ts';
import { actsOf, hasRuns, runsOf } from './acts.ts';
import type { Edit } from './files.ts';
import { wentWrong } from './verdict.ts';
import { append } from './work.ts';

export interface CallFacts {
  wentWrong(call: ToolCall): boolean;
  laterPass(call: ToolCall): Evidence | undefined;
  /** As the journal counts them: with the work of the subagents that they started, and without scratch files. */
  linesChangedBy(calls: ToolCall[]): LineCounts;
}

/** Works nothing out until it is asked. */
export function callFactsOf(tree: SessionTree): CallFacts {
  let passes: Map<ToolCall, Evidence> | undefined;
  let edits: Map<ToolCall, Edit[]> | undefined;
  return {
    wentWrong,
    laterPass: (call) => (passes ??= laterPassesOf(tree)).get(call),
    linesChangedBy: (calls) =>
      sumLines(calls.flatMap((call) => (edits ??= editsByCall(tree)).get(call) ?? [])),
  };
}

/** For each call whose tests and checks failed, the later pass that covers the last of them. */
export function laterPassesOf(tree: SessionTree): Map<ToolCall, Evidence> {
  const passes = new Map<ToolCall, Evidence>();
  for (const act of actsOf(tree).filter(hasRuns)) {
    const later = runsOf(act).flatMap(({ fact }) => (fact.result === 'failed' ? [fact.resolvedBy] : []));
    const pass = later.every(Boolean) ? later.at(-1) : undefined;
    if (pass) for (const call of act.job?.calls ?? []) passes.set(call, pass);
  }
  return passes;
}

function editsByCall(tree: SessionTree): Map<ToolCall, Edit[]> {
  const byCall = new Map<ToolCall, Edit[]>();
  for (const { call, via = call, edits } of actsOf(tree))
    for (const edit of edits) if (!edit.scratch) append(byCall, via, edit);
  return byCall;
}
