// Keeps the newest line in view, until the reader scrolls.
import { isShown, readingLine } from '../session/client/place.ts';

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Room between the newest line and the dock. */
const MARGIN = 56;
/** The part of the remaining way that each frame scrolls. */
const EASING = 0.22;
const GESTURE_TIME = 200;

export interface FollowedElement {
  element: HTMLElement | undefined;
  /** True to keep its end in view, as it is typed out. Otherwise a tall element shows its start. */
  growing: boolean;
}

export class Follower {
  following = true;
  readonly #dock: HTMLElement;
  readonly #subject: () => FollowedElement;
  #known = { top: 0, height: 0 };
  #frame = 0;

  constructor(dock: HTMLElement, subject: () => FollowedElement, onChange: () => void, signal: AbortSignal) {
    this.#dock = dock;
    this.#subject = subject;
    let lastGesture = -Infinity;
    const onGesture = ({ target }: Event): void => {
      if (!dock.contains(target as Node)) lastGesture = performance.now();
    };
    for (const type of ['wheel', 'touchmove']) addEventListener(type, onGesture, { signal, passive: true });
    const onScroll = (): void => {
      const { top, height } = this.#known;
      this.#remember();
      // The browser also scrolls when the page's height changes; then only a recent gesture shows that the reader did.
      const byReader = height === this.#known.height || performance.now() - lastGesture < GESTURE_TIME;
      if (!this.following || !byReader || Math.abs(scrollY - top) < 3) return;
      this.following = false;
      onChange();
    };
    addEventListener('scroll', onScroll, { signal, passive: true });
    const observer = new ResizeObserver(() => this.follow());
    observer.observe(document.body);
    signal.addEventListener('abort', () => {
      observer.disconnect();
      cancelAnimationFrame(this.#frame);
    });
  }

  follow(): void {
    cancelAnimationFrame(this.#frame);
    if (!this.following) return;
    const distance = this.#distance();
    const from = scrollY;
    const jumps = reducedMotion.matches || Math.abs(distance) > innerHeight;
    const step = jumps ? distance : Math.sign(distance) * Math.ceil(Math.abs(distance) * EASING);
    if (Math.abs(distance) >= 1) scrollBy({ top: step, behavior: 'instant' });
    this.#remember();
    if (scrollY !== from) this.#frame = requestAnimationFrame(() => this.follow());
  }

  #remember(): void {
    this.#known = { top: scrollY, height: document.documentElement.scrollHeight };
  }

  #distance(): number {
    const { element, growing } = this.#subject();
    if (!element || !isShown(element)) return 0;
    const { top, bottom } = element.getBoundingClientRect();
    const line = readingLine();
    const down = bottom - (this.#dock.getBoundingClientRect().top - MARGIN);
    const distance = growing ? down : Math.min(down, top - line);
    // It scrolls back only for what has left the screen.
    return distance > 0 || bottom < line + 16 ? distance : 0;
  }
}
