// A session laid out in playing time. Pure: the same session, journal and ceiling give the same timeline.
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import type { Wait } from './log-clock.ts';
import { type Mark, marksOf } from './marks.ts';
import { type Cue, cuesOf } from './script.ts';

/** An instant at which the page changes. All times are in milliseconds. */
export interface Beat {
  /** In playing time, where long pauses are short. */
  time: number;
  /** With every pause at its real length, and so the same under any ceiling. */
  elapsed: number;
  /** An index into the cues. */
  cue: number;
  /** How much of the cue's text has arrived, up to 1. */
  share: number;
  /** The real length of the pause before it, where that deserves a label. */
  pause?: number;
}

export interface Timeline {
  cues: Cue[];
  /** In strictly rising time. */
  beats: Beat[];
  /** For each cue, its first and its last beat. */
  starts: Beat[];
  ends: Beat[];
  /** For each address, the beat at which it appears. */
  anchors: Map<string, Beat>;
  marks: Mark[];
  duration: number;
}

/** A pause this many times the ceiling is labelled. */
const LONG_PAUSE = 4;

export function timelineOf(tree: SessionTree, pauseCeiling: number, journal?: Journal): Timeline {
  const cues = cuesOf(tree);
  const beats: Beat[] = [];
  const starts: Beat[] = [];
  const ends: Beat[] = [];
  const anchors = new Map<string, Beat>();

  const addBeat = (cue: number, share: number, { length, recorded }: Wait): Beat => {
    const last = beats.at(-1);
    // A millisecond apart at least, so that a step or a link can stop between any two.
    const wait = Math.max(1, Math.round(length));
    const beat: Beat = last
      ? {
          time: last.time + Math.min(wait, Math.ceil(pauseCeiling)),
          elapsed: last.elapsed + wait,
          cue,
          share,
        }
      : { time: 0, elapsed: 0, cue, share };
    if (last && recorded && length > LONG_PAUSE * pauseCeiling) beat.pause = length;
    beats.push(beat);
    return beat;
  };

  for (const [index, { place, wait, stream }] of cues.entries()) {
    let beat = addBeat(index, 0, wait);
    starts.push(beat);
    // A step that opens with a call appears with it, as a turn does with its first entry.
    for (const anchor of [place.turn, place.anchor.replace(/(-c\d+)+$/, ''), place.anchor])
      if (!anchors.has(anchor)) anchors.set(anchor, beat);
    const { lengths = [], gaps = [] } = stream ?? {};
    const total = lengths.reduce((sum, length) => sum + length, 0) || 1;
    let arrived = 0;
    for (const [chunk, length] of lengths.entries()) {
      const gap = gaps[chunk - 1] ?? 0;
      if (gap > 0) beat = addBeat(index, 0, { length: gap, recorded: true });
      beat.share = (arrived += length) / total;
    }
    beat.share = 1;
    ends.push(beat);
  }
  const marks = marksOf({ cues, starts }, journal);
  return { cues, beats, starts, ends, anchors, marks, duration: beats.at(-1)?.time ?? 0 };
}

/** In a list sorted by `key`, the index of the last item at or before a value, or else -1. */
export function lastUpTo<Key extends string>(list: Record<Key, number>[], key: Key, value: number): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle]![key] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** All that a page needs to show one instant. */
export interface Frame {
  index: number;
  cue: Cue;
  share: number;
  /** The real length of a long pause that is passing. */
  pause?: number;
  ended: boolean;
}

/** The timeline must not be empty. */
export function frameAt({ beats, cues, duration }: Timeline, time: number): Frame {
  const position = Math.max(0, lastUpTo(beats, 'time', time));
  const { cue: index, share, time: since } = beats[position]!;
  const pause = time > since ? beats[position + 1]?.pause : undefined;
  return { index, cue: cues[index]!, share, pause, ended: time >= duration };
}

/** The nearest of some instants strictly after, or before, a time. */
export function neighbour(instants: { time: number }[], time: number, direction: 1 | -1): number | undefined {
  return instants[
    direction > 0 ? lastUpTo(instants, 'time', time) + 1 : lastUpTo(instants, 'time', Math.ceil(time) - 1)
  ]?.time;
}
