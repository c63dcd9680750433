// The files of a store that Sessionbook writes. Sync commits no others: notes and settings are people's work.

const KINDS = {
  session: /^sessions\/[^/]+\/([^./]+)\.json$/,
  part: /^sessions\/[^/]+\/([^./]+)\.parts\/\w+\.jsonl$/,
  summary: /^journals\/([^./]+)\/[^/]+\.json$/,
  label: /^labels\/([^./]+)\.\w+\.json$/,
  mark: /^removed\/([^./]+)(?:\.\w+)?\.json$/,
  image: /^media\/([0-9a-f]{64}\.\w+)$/,
  allowed: /^allowed\/([0-9a-f]{64})\.json$/,
  format: /^(format)\.json$/,
};

export type FileKind = keyof typeof KINDS;

/** `file` is relative to the store. */
export const kindOf = (file: string): FileKind | undefined =>
  (Object.keys(KINDS) as FileKind[]).find((kind) => KINDS[kind].test(file));

/** The id of the session that an own file is about, or an image's name. */
export const subjectOf = (file: string): string => KINDS[kindOf(file)!].exec(file)![1]!;

/** For a part, its session's file. */
export const sessionFileOf = (file: string): string => file.replace(/\.parts\/.*/, '.json');
