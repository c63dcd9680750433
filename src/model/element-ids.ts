// A subagent shown inside its parent keeps its anchors behind a prefix, as in `<session id>--t1-s2`.

export const inlinePrefix = (session: string): string => `${session}--`;

export function splitId(id: string): { session?: string; anchor: string } {
  const joint = id.lastIndexOf('--');
  return joint < 0 ? { anchor: id } : { session: id.slice(0, joint), anchor: id.slice(joint + 2) };
}
