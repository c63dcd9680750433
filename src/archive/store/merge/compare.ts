// Which copy's reading of a stretch holds more of the log. Lengths of text say nothing: they vary with the masks.
import type { Session } from '../../../model/session.ts';
import type { Turn } from '../../../model/turn.ts';
import { gapsIn, keyedPieces, type Piece, piecesOf } from './pieces.ts';
import type { LogStretch } from './stretches.ts';

export interface Trust {
  incomingIsIntact: boolean;
  storedIsIntact: boolean;
  /** The stored copy is from an older reader, which may have made more entries of the same lines. */
  isReadAnew: boolean;
  /** The agent deletes records, and can bring back a turn that it withdrew. */
  isRevised: boolean;
}

export const isIntact = ({ turns, patched }: Session): boolean => !patched && gapsIn(turns) === 0;

const latest = (times: (number | undefined)[]): number =>
  times.reduce<number>((last, time) => Math.max(last, time ?? 0), 0);

const timeOf = ({ at }: Piece): number => at;

/** Reasoning and images do not count, because `omit` may have kept them out of the stored copy. */
const counts = ({ kind }: Piece): boolean => kind !== 'reasoning' && kind !== 'image';

const counted = (turns: Turn[]): Piece[] => turns.flatMap(piecesOf).filter(counts);

/** Grows as the log does, weightiest measure first. */
function progress(turns: Turn[]): number[] {
  const pieces = counted(turns);
  const entries = turns.flatMap((turn) => turn.entries);
  return [
    latest([...pieces.map(timeOf), ...turns.map(({ endedAt }) => endedAt)]),
    pieces.length,
    turns.filter(({ end }) => end !== 'open').length,
    entries.filter(({ superseded }) => superseded).length,
  ];
}

function compareProgress({ stored, incoming }: LogStretch): number {
  const before = progress(stored);
  return (
    progress(incoming)
      .map((value, index) => value - before[index]!)
      .find(Boolean) ?? 0
  );
}

/** Whether the log goes at least as far as the last work that is stored, however it is read. */
function reachesStoredWork({ stored, incoming }: LogStretch): boolean {
  const work = counted(stored).filter(({ isWork, holder }) => isWork && !isLostCall(holder));
  const end = latest(work.map(timeOf));
  const atEnd = (pieces: Piece[]): number => pieces.filter(({ at, isWork }) => at === end && isWork).length;
  const [reach] = progress(incoming);
  if (reach !== end) return reach! > end;
  return (end > 0 && incoming.at(-1)?.end !== 'open') || atEnd(counted(incoming)) >= atEnd(work);
}

/** What a reader makes of a result whose call was on a damaged line. */
const isLostCall = (holder: Piece['holder']): boolean => holder.type === 'call' && holder.tool === 'unknown';

function workOnlyIn(turns: Turn[], others: Turn[]): Piece[] {
  const shared = keyedPieces(others);
  return [...keyedPieces(turns)].flatMap(([key, piece]) => (piece.isWork && !shared.has(key) ? piece : []));
}

const damageIn = (turns: Turn[]): string =>
  turns
    .map(({ startedAt, entries }) => [
      startedAt,
      entries.flatMap(({ type }, index) => (type === 'gap' ? index : [])),
    ])
    .join();

/** A damaged copy wins only by adding to what is stored, and never at the cost of any of it. */
function compareDamaged(stretch: LogStretch): number {
  const { stored, incoming } = stretch;
  const [end] = progress(stored);
  // Damage can also make a reader see work twice, so only what comes later proves that the log has grown.
  const gains = workOnlyIn(incoming, stored).filter(counts);
  const hasGrown = gains.some(({ at }) => at > end! || end === 0);
  if (hasGrown && damageIn(stored) === damageIn(incoming)) return 1;
  if (workOnlyIn(stored, incoming).length > 0) return -1;
  if (hasGrown || (gains.length > 0 && gapsIn(stored) > 0)) return 1;
  return gapsIn(stored) - gapsIn(incoming) || (gains.length > 0 ? -1 : compareProgress(stretch));
}

const withdrawnIn = (turns: Turn[]): number => turns.filter(({ abandoned }) => abandoned).length;

/** Positive if the incoming reading is the better one, negative if the stored one is, and zero for a tie. */
export function compareReadings(
  stretch: LogStretch,
  { incomingIsIntact, storedIsIntact, isReadAnew, isRevised }: Trust,
): number {
  if (!incomingIsIntact) return compareDamaged(stretch);
  if (!storedIsIntact || isReadAnew)
    return reachesStoredWork(stretch) ? Math.max(0, compareProgress(stretch)) : -1;
  return (
    compareProgress(stretch) || (isRevised ? 0 : withdrawnIn(stretch.incoming) - withdrawnIn(stretch.stored))
  );
}
