// A turn's calls, each with what it changed and what it tested.
import { turnAnchor } from '../../model/anchor.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import { ownEntries } from '../../model/stats.ts';
import type { EntryOf, Turn } from '../../model/turn.ts';
import { type Edit, editsOf } from './files.ts';
import { type PlacedRun, testHistoryOf } from './tests/history.ts';
import { type Deed, type TurnWork, workByTurn } from './work.ts';

export interface Act extends Deed {
  turn: Turn;
  edits: Edit[];
  /** The test run that this call started. */
  run?: PlacedRun;
}

export interface TurnActs extends TurnWork {
  acts: Act[];
}

export function actsByTurn(tree: SessionTree): TurnActs[] {
  const turns = workByTurn(tree).map((work) => ({
    ...work,
    acts: withUserCommands(work, tree.session).map((deed): Act => ({
      ...deed,
      turn: work.turn,
      edits: editsOf(deed, tree.session.cwd),
    })),
  }));
  const acts = turns.flatMap((turn) => turn.acts);
  const runs = new Map(testHistoryOf(acts).map((run) => [run.calls[0], run]));
  for (const act of acts) act.run = runs.get(act.call);
  return turns;
}

/** Tests that the user ran and commits that they made count like the agent's. */
function withUserCommands({ turn, calls }: TurnWork, session: ArchivedSession): Deed[] {
  const before: Deed[] = [];
  const after: Deed[] = [];
  let side = before;
  for (const entry of ownEntries(turn)) {
    if (entry.type === 'step') side = after;
    if (entry.type !== 'command' || entry.kind !== 'shell') continue;
    side.push({ call: asCall(entry), session, evidence: { anchor: turnAnchor(turn) } });
  }
  return [...before, ...calls, ...after];
}

const asCall = ({ text, output = '', exitCode }: EntryOf<'command'>): Deed['call'] => ({
  type: 'call',
  number: 0,
  tool: '',
  input: text,
  status: 'ok',
  card: { kind: 'shell', command: text, exitCode },
  output,
});
