// Moves a playhead along a timeline. The page and the clock are passed in.
import { neighbour, type Timeline } from './timeline.ts';

export interface Clock {
  now(): number;
  /** Calls back once, when the next frame is due. Returns a function that cancels the call. */
  nextFrame(callback: () => void): () => void;
}

/** A frame later than this means that the page was hidden or busy, and nobody saw that time pass. */
const LONGEST_FRAME = 250;

export class Player {
  time = 0;
  speed = 1;
  /** Keeps the playhead still while what it has reached is loading. */
  held = false;
  readonly #timeline: Timeline;
  readonly #clock: Clock;
  readonly #onChange: () => void;
  #cancelFrame: (() => void) | undefined;

  constructor(timeline: Timeline, clock: Clock, onChange: () => void) {
    this.#timeline = timeline;
    this.#clock = clock;
    this.#onChange = onChange;
  }

  get playing(): boolean {
    return this.#cancelFrame !== undefined;
  }

  /** At the end, starts again. */
  play(): void {
    if (this.playing) return;
    if (this.time >= this.#timeline.duration) this.time = 0;
    this.#awaitFrame();
    this.#onChange();
  }

  pause(): void {
    this.#stop();
    this.#onChange();
  }

  seek(time: number): void {
    const { duration } = this.#timeline;
    this.time = Math.min(Math.max(time, 0), duration);
    if (this.time === duration) this.#stop();
    this.#onChange();
  }

  /** Pauses where the next, or the previous, message or result is complete. */
  step(direction: 1 | -1): void {
    this.#stop();
    this.seek(neighbour(this.#timeline.ends, this.time, direction) ?? direction * Infinity);
  }

  #stop(): void {
    this.#cancelFrame?.();
    this.#cancelFrame = undefined;
  }

  #awaitFrame(): void {
    const since = this.#clock.now();
    this.#cancelFrame = this.#clock.nextFrame(() => {
      const passed = Math.min(this.#clock.now() - since, LONGEST_FRAME);
      this.#awaitFrame();
      if (!this.held) this.seek(this.time + passed * this.speed);
    });
  }
}
