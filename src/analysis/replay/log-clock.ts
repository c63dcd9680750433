// Turns one log's times into waits, allowing for times that are missing or out of order.
import type { Session } from '../../model/session.ts';
import { stepsOf } from '../../model/walk.ts';

/** What a log can tell: the time of each streamed chunk, of each message, or nothing usable. */
export type Timing = 'chunks' | 'messages' | 'none';

export interface Wait {
  length: number;
  /** False for a wait made up where the log has no time. Its length is never shown. */
  recorded: boolean;
}

export const EVEN_STEP = 700;

/** Records written together are often a little out of order. */
const JITTER = 1000;

const isTime = (time: number | undefined): time is number => time !== undefined && time > 0;

export function timingOf({ turns }: Session): Timing {
  const times = turns.flatMap(({ entries }) => entries.map(({ at }) => at)).filter(isTime);
  const advance = times.reduce((sum, time, index) => sum + Math.sign(time - (times[index - 1] ?? time)), 0);
  if (advance <= 0 && times.length !== 1) return 'none';
  const streamed = turns
    .flatMap(stepsOf)
    .flatMap(({ blocks, attempts = [] }) => [...blocks, ...attempts.flatMap((attempt) => attempt.blocks)])
    .some((block) => 'stream' in block && isTime(block.stream?.startedAt));
  return streamed ? 'chunks' : 'messages';
}

export class LogClock {
  readonly timing: Timing;
  /** The furthest time reached so far. */
  latest: number | undefined;
  #previous: number | undefined;
  #watched: number[] = [];

  constructor(session: Session, since?: number) {
    this.timing = timingOf(session);
    this.latest = this.#previous = since;
  }

  trusts(time: number | undefined): time is number {
    return this.timing !== 'none' && isTime(time);
  }

  /** Notes that a subagent was replayed up to this time, so that its parent does not wait through it again. */
  watched(time: number | undefined): void {
    if (time !== undefined) this.#watched.push(time);
  }

  waitUntil(time: number | undefined): Wait {
    const even = { length: EVEN_STEP, recorded: false };
    if (!this.trusts(time)) return even;
    const { latest } = this;
    const step = time - (this.#previous ?? time);
    this.#previous = time;
    this.latest = Math.max(time, latest ?? time);
    if (latest === undefined) return even;
    // After a clock was set back, gaps still pace the replay but do not count as recorded lengths.
    if (time < latest)
      return step < -JITTER ? even : { ...even, length: Math.min(Math.max(step, 0), EVEN_STEP) };
    const since = this.#watched.reduce((from, end) => (end <= time ? Math.max(from, end) : from), latest);
    this.#watched = this.#watched.filter((end) => end > time);
    return { length: time - since, recorded: true };
  }
}
