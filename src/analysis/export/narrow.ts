// Cuts a session down to the chosen turns and scope. Whatever retells a turn that was left out goes with it.
import { titleOf } from '../../model/conversation.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import type { Entry, Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import type { Choices } from './choices.ts';

/** Returns the tree itself when nothing was cut, and leaves it unchanged otherwise. */
export function narrow(tree: SessionTree, { turns, scope }: Pick<Choices, 'turns' | 'scope'>): SessionTree {
  const picked = turns ? pick(tree, new Set(turns)) : tree;
  return scope === 'surface' ? surface(picked) : picked;
}

/** A logged title may have been set in any turn, and from any turn's words. */
const retitled = (session: ArchivedSession): ArchivedSession => ({
  ...session,
  title: titleOf({ ...session, title: undefined }),
});

function pick(tree: SessionTree, wanted: Set<number>): SessionTree {
  const firstGap = tree.session.turns.find(({ number }) => !wanted.has(number));
  if (!firstGap) return tree;
  const turns = tree.session.turns
    .filter(({ number }) => wanted.has(number))
    .map((turn) => (turn.number > firstGap.number ? withoutSummaries(turn) : turn));
  const kept = withTurns(tree, turns, true);
  return { ...kept, session: retitled(kept.session) };
}

/** A compaction's summary recounts the turns before it. */
const withoutSummaries = (turn: Turn): Turn => ({
  ...turn,
  entries: turn.entries.map((entry) => (entry.type === 'compaction' ? { ...entry, summary: '' } : entry)),
});

function surface(tree: SessionTree): SessionTree {
  const inContext = (entry: Entry): boolean => !entry.superseded;
  const isWhole = (turn: Turn): boolean => !turn.abandoned && turn.entries.every(inContext);
  let kept = tree;
  if (!tree.session.turns.every(isWhole)) {
    const turns = tree.session.turns
      .filter((turn) => !turn.abandoned && turn.entries.some(inContext))
      .map((turn) => ({ ...turn, entries: turn.entries.filter(inContext) }));
    kept = withTurns(tree, turns, false);
    kept = { ...kept, session: retitled(kept.session) };
  }
  const children = kept.children.map(surface);
  return children.every((child, index) => child === kept.children[index]) ? kept : { ...kept, children };
}

/** For each subagent, the turns that start or address it. */
function callersOf(turns: Turn[]): Map<string, Turn[]> {
  const callers = new Map<string, Turn[]>();
  for (const turn of turns) {
    for (const id of new Set(placedCalls(turn).flatMap(({ call }) => call.subagents ?? []))) {
      if (!callers.has(id)) callers.set(id, []);
      callers.get(id)?.push(turn);
    }
  }
  return callers;
}

/** A subagent's turn stays if the turn that asked for it does. `dropCopies` drops what it inherited too. */
function withTurns({ session, children }: SessionTree, turns: Turn[], dropCopies: boolean): SessionTree {
  const [callers, keptCallers] = [callersOf(session.turns), callersOf(turns)];
  const keptChildren = children.flatMap((child) => {
    const named = callers.get(child.session.id);
    const kept = new Set(
      (named ? (keptCallers.get(child.session.id) ?? []) : turns).map(({ number }) => number),
    );
    const wanted = child.session.turns.filter(({ startedAt = NaN, inherited }) => {
      if (inherited && dropCopies) return false;
      const caller = (named ?? session.turns).findLast((turn) => (turn.startedAt ?? NaN) <= startedAt);
      // Where times do not show which turn asked for it, it stays only if every turn that could have is kept.
      return (caller ? [caller] : (named ?? session.turns)).every(({ number }) => kept.has(number));
    });
    if (wanted.length === 0) return [];
    const picked = pick(child, new Set(wanted.map(({ number }) => number)));
    return [dropCopies ? withoutInherited(picked) : picked];
  });
  const ids = keptChildren.map((child) => child.session.id);
  const running = session.running && turns.at(-1)?.number === session.turns.at(-1)?.number;
  return { session: { ...session, turns, running, children: ids }, children: keptChildren };
}

function withoutInherited({ session, children }: SessionTree): SessionTree {
  const turns = session.turns
    .filter((turn) => !turn.inherited)
    .map((turn) => ({ ...turn, entries: turn.entries.filter((entry) => !entry.inherited) }));
  return { session: { ...session, turns }, children: children.map(withoutInherited) };
}
