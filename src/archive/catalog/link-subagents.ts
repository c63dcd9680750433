import type { Session } from '../../model/session.ts';
import { ownEntries } from '../../model/stats.ts';
import type { ToolCall } from '../../model/step.ts';
import { placedCalls } from '../../model/walk.ts';

function taskOf(child: Session): string | undefined {
  return child.turns
    .flatMap(ownEntries)
    .find((entry) => entry.type === 'prompt')
    ?.text.trim();
}

/** Ways to tell that a call started a child, surest first. */
const CLUES: ((call: ToolCall, child: Session, task: string | undefined) => boolean)[] = [
  (call, child) => child.parentCall !== undefined && call.sourceId === child.parentCall,
  ({ card }, child, task) =>
    card.kind === 'delegate' && card.description === child.title && card.prompt?.trim() === task,
  ({ card }, _child, task) =>
    card.kind === 'delegate' && Boolean(card.prompt && task?.startsWith(card.prompt.trim())),
  ({ card }, child) =>
    card.kind === 'delegate' && card.description !== undefined && card.description === child.title,
];

/** Names each child in the call that started it, where the log itself did not. `children` are oldest first. */
export function linkSubagents(parent: Session, children: Session[]): void {
  if (children.length === 0) return;
  const calls = parent.turns
    .filter((turn) => !turn.inherited)
    .flatMap(placedCalls)
    .filter(({ step, call }) => !step.inherited && !(call.card.kind === 'delegate' && call.card.followUp))
    .map(({ call }) => call);
  const linked = new Set(calls.flatMap((call) => call.subagents ?? []));
  const unlinked = new Map(
    children.filter(({ id }) => !linked.has(id)).map((child) => [child, taskOf(child)]),
  );
  // A refused call and its repeat have the same prompt, and it is the repeat that has a child.
  const delegations = calls.filter(({ card, subagents }) => card.kind === 'delegate' && !subagents?.length);
  const candidates = delegations.toSorted((a, b) => Number(a.status !== 'ok') - Number(b.status !== 'ok'));

  for (const clue of CLUES) {
    for (const [child, task] of unlinked) {
      const call = candidates.find(
        (candidate) => !candidate.subagents?.length && clue(candidate, child, task),
      );
      if (!call) continue;
      call.subagents = [child.id];
      unlinked.delete(child);
    }
  }
}
