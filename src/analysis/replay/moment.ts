// A moment as an address and the real time since it, which hold when a session grows or the ceiling changes.
import { frameAt, lastUpTo, type Timeline } from './timeline.ts';

export interface Moment {
  anchor: string;
  offset: number;
}

type Scale = 'time' | 'elapsed';

/** From playing time to real time or back, rounded down so that it stays within the same beat. */
function convert({ beats }: Timeline, value: number, from: Scale, to: Scale): number {
  const index = Math.max(0, lastUpTo(beats, from, value));
  const beat = beats[index]!;
  const next = beats[index + 1];
  if (!next) return beat[to];
  return beat[to] + Math.floor(((value - beat[from]) * (next[to] - beat[to])) / (next[from] - beat[from]));
}

export function momentAt(timeline: Timeline, time: number): Moment {
  const { anchor } = frameAt(timeline, time).cue.place;
  return {
    anchor,
    offset: convert(timeline, time, 'time', 'elapsed') - timeline.anchors.get(anchor)!.elapsed,
  };
}

/** An address that is gone gives the start of the step or turn that held it, if that is still there. */
export function timeOf(timeline: Timeline, { anchor, offset }: Moment): number | undefined {
  const beat = timeline.anchors.get(anchor);
  if (beat) return convert(timeline, beat.elapsed + (offset > 0 ? offset : 0), 'elapsed', 'time');
  const outer = anchor.replace(/-[sc]\d+$/, '');
  return outer === anchor ? undefined : timeOf(timeline, { anchor: outer, offset: 0 });
}
