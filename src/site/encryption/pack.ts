// A session's files hold the same text three times, so they are joined before they are compressed. The whole is
// cut into parts, so that no page waits for all of a long session and no file passes a host's limit.

/** Before compression. */
export const PART_BYTES = 2 ** 22;

/** In the session's folder. It holds a line of `PackContents`, then the first part. */
export const PACK_FILE = 'first.pack';

export interface PackContents {
  files: Record<string, [start: number, end: number]>;
  /** The names of the other parts, which change with their content. */
  parts: string[];
}

/** These are packed as JSON strings, in which their text matches that of `session.json` byte for byte. */
export const isQuoted = (name: string): boolean => name.endsWith('.md');
