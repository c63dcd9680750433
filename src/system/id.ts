import { hash } from 'node:crypto';

/**
 * A session's id in the archive, such as `963ed837-5f0c1d2e9a`: the start of the log's own id, which
 * people recognise, then a hash that keeps it unique. Links depend on it, so it must never change.
 * `scope` tells apart logs whose own ids are not unique, such as short subagent ids.
 */
export function archiveId(agent: string, sourceId: string, scope: string = ''): string {
  const hint = /[0-9a-f]{7,8}/.exec(sourceId.toLowerCase())?.[0] ?? 'session';
  return `${hint}-${hash('sha256', JSON.stringify([agent, scope, sourceId])).slice(0, 10)}`;
}

/** The names whose start stands for a session, in lower case. DSH's ids are also given without their prefix. */
export const namesOf = ({ id, sourceId }: { id: string; sourceId: string }): string[] =>
  [id, sourceId, sourceId.replace(/^session-/, '')].map((name) => name.toLowerCase());
