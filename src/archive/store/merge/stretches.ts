// Lines up two copies of a session. They need not agree on where turns start: damage, a log that stopped
// early or another reader can each move a border.
import type { Turn } from '../../../model/turn.ts';
import { piecesOf } from './pieces.ts';

/** The turns that each copy makes of one stretch of the log. Either list may be empty. */
export interface LogStretch {
  stored: Turn[];
  incoming: Turn[];
}

export const isShared = ({ stored, incoming }: LogStretch): boolean =>
  stored.length > 0 && incoming.length > 0;

/** What a turn shares with any other reading of the same lines. A log without times leaves only the position. */
function landmarks(turn: Turn): string[] {
  const times = piecesOf(turn).map(({ at }) => at);
  const marks = [turn.uid, turn.startedAt && `from ${turn.startedAt}`, ...times].filter(Boolean).map(String);
  return marks.length > 0 ? marks : [`#${turn.number}`];
}

export function stretchesOf(stored: Turn[], incoming: Turn[]): LogStretch[] {
  const marks = new Map([...stored, ...incoming].map((turn) => [turn, landmarks(turn)]));
  const inStored = new Set(stored.flatMap((turn) => marks.get(turn)!));
  const holders = new Map<string, Turn[]>();
  for (const turn of incoming)
    for (const mark of marks.get(turn)!) if (inStored.has(mark)) holders.set(mark, []);
  for (const [turn, own] of marks) for (const mark of own) holders.get(mark)?.push(turn);

  const first = new Map<Turn, Turn>();
  for (const start of marks.keys()) {
    if (first.has(start)) continue;
    const linked = new Set([start]);
    for (const turn of linked) {
      first.set(turn, start);
      for (const mark of marks.get(turn)!)
        for (const other of holders.get(mark)?.splice(0) ?? []) linked.add(other);
    }
  }
  const [ours, theirs] = [stored, incoming].map((turns) => Map.groupBy(turns, (turn) => first.get(turn)));
  return [...new Set(first.values())].map((start) => ({
    stored: ours!.get(start) ?? [],
    incoming: theirs!.get(start) ?? [],
  }));
}
