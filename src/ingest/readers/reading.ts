/**
 * Raise this in a release whose readers make fewer or other entries of the same log. The store then lets an
 * intact log replace what an earlier release read, where it would otherwise take the log for a stale copy.
 */
export const READING = 1;
