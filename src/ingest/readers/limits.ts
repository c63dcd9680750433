// The limits that docs/reference/limits.md states.
const MB = 1024 * 1024;

export const LIMITS = {
  line: 128 * MB,
  /** A file on disk, and a log's text once decompressed. */
  log: 1024 * MB,
  /** What is unpacked in one piece: a Zstandard frame or a ZIP member. */
  unpacked: 512 * MB,
  /** A log that is one JSON document. */
  document: 256 * MB,
  zip: 512 * MB,
  zipContent: 2048 * MB,
  zipMembers: 20_000,
  /** An image or a saved tool output. */
  sideFile: 64 * MB,
  /** Git hosts refuse larger files, and an image is stored as one. */
  image: 24 * MB,
  lines: 5_000_000,
  frames: 1_000_000,
  damagedLines: 1000,
  jsonDepth: 64,
};

export const pastLimit = (what: string, limit: number): string =>
  `${what} is larger than the limit of ${Math.round(limit / MB)} MB`;
