// The calls that a session and its subagents made, in one order.
import type { Evidence } from '../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { type PlacedCall, placedCalls } from '../../model/walk.ts';

export interface WorkCall extends PlacedCall {
  /** The session that made the call: the root or a subagent. */
  session: ArchivedSession;
  evidence: Evidence;
  /** For a subagent's call, the call in the root session that set its work going. */
  via?: ToolCall;
}

/** Anything that was run, by the agent or by the user. */
export type Deed = Pick<WorkCall, 'call' | 'session' | 'evidence' | 'via'> & Partial<Pick<WorkCall, 'step'>>;

export interface TurnWork {
  turn: Turn;
  calls: WorkCall[];
}

/** Each own turn with its calls. A subagent's work counts once, in the turn that set it going. */
export const workByTurn = (tree: SessionTree): TurnWork[] => workIn(tree, undefined);

function workIn({ session, children }: SessionTree, subagent: string | undefined): TurnWork[] {
  const own = session.turns
    .filter((turn) => !turn.inherited)
    .map((turn) => ({
      turn,
      calls: placedCalls(turn)
        .filter(({ step }) => !step.inherited)
        .map(({ call, step, anchor }) => ({
          call,
          step,
          anchor,
          session,
          evidence: subagent ? { anchor, session: subagent } : { anchor },
        })),
    }));
  return children.length > 0 ? withSubagents(own, children) : own;
}

/** A call or a turn: whatever a subagent's work can be placed after. */
type Host = WorkCall | Turn;

function withSubagents(own: TurnWork[], children: SessionTree[]): TurnWork[] {
  const callers = new Map<string, WorkCall[]>();
  for (const work of own.flatMap(({ calls }) => calls)) {
    for (const id of work.call.subagents ?? []) append(callers, id, work);
  }
  const guests = new Map<Host, WorkCall[][]>();
  for (const child of children) {
    const named = callers.get(child.session.id);
    for (const { turn, calls } of workIn(child, child.session.id)) {
      const time = turn.startedAt ?? child.session.startedAt;
      // A subagent that is addressed again does new work for the later call.
      const host = named
        ? (named.findLast((caller) => (timeOf(caller) ?? Infinity) <= (time ?? 0)) ?? named[0])
        : turnAt(own, time);
      if (!host) continue;
      for (const work of calls) work.via = 'call' in host ? host.call : undefined;
      append(guests, host, calls);
    }
  }
  const guestsOf = (host: Host): WorkCall[] => guests.get(host)?.flat() ?? [];
  return own.map(({ turn, calls }) => ({
    turn,
    calls: inTimeOrder([...calls.flatMap((call) => [call, ...guestsOf(call)]), ...guestsOf(turn)]),
  }));
}

/** None when the time may fall in a turn that an export left out. */
function turnAt(own: TurnWork[], time: number | undefined): Turn | undefined {
  if (time === undefined) return own.at(-1)?.turn;
  const index = own.findLastIndex(({ turn }) => (turn.startedAt ?? Infinity) <= time);
  const [turn, next] = [own[index]?.turn, own[index + 1]?.turn];
  if (!turn) return next?.number === 1 ? next : undefined;
  return time <= (turn.endedAt ?? Infinity) || next?.number === turn.number + 1 ? turn : undefined;
}

/** A background subagent works beside its parent, so only the clock can order the two. */
function inTimeOrder(calls: WorkCall[]): WorkCall[] {
  if (calls.some((call) => timeOf(call) === undefined)) return calls;
  return calls.sort((a, b) => (timeOf(a) ?? 0) - (timeOf(b) ?? 0));
}

const timeOf = ({ call, step }: WorkCall): number | undefined => call.startedAt ?? step.at;

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
