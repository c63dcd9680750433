// V8's defaults suit a program that runs for hours. docs/reference/performance.md has what these save.
import { setFlagsFromString } from 'node:v8';

const V8_FLAGS = [
  // On a machine with memory to spare, V8 lets garbage grow to four times what is in use.
  '--heap-growing-percent=100',
  // That would make a new thread's small heap collect all the time.
  '--initial-old-space-size=128',
  // Each thread compiles anew, and only the hottest functions repay it.
  '--invocation-count-for-turbofan=200000',
  '--no-maglev-inlining',
  // Every expression will be used often, so a first, slower form of it is wasted.
  '--no-regexp-tier-up',
];

export function tuneForManyTasks(): void {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
}
