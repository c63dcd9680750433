export const DAY_MS = 86_400_000;

/** A longer silence is a closed laptop or an unanswered prompt, not work. */
export const LONGEST_SILENCE_MS = 30 * 60_000;
