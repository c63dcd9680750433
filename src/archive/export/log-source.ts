import { buildCatalog } from '../catalog/catalog.ts';
import { assembleFamily } from '../catalog/load.ts';
import { recordOf } from '../catalog/record.ts';
import { UserError } from '../../model/errors.ts';
import type { RedactedSession, Session, SessionTree } from '../../model/session.ts';
import { readLocated } from '../projects/read-located.ts';
import { discoverLogs, type IdentityMemo } from '../../ingest/readers/index.ts';
import type { Problem } from '../../ingest/readers/reader.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import type { Exportable } from '../../analysis/export/export.ts';
import type { ReadMedia } from './html.ts';
import { exportable } from './sources.ts';

/** The sessions at `path` that have a turn, not yet redacted. */
export function readLogs(
  path: string,
  report: (problem: Problem) => void,
  memo: IdentityMemo = new Map(),
): { sessions: Session[]; readMedia: ReadMedia } {
  const reads = discoverLogs([path], memo, report).map(readLocated);
  for (const { problems } of reads) problems.forEach(report);
  return {
    sessions: reads.flatMap(({ sessions }) => sessions).filter(({ turns }) => turns.length > 0),
    readMedia: (name) => reads.find(({ media }) => media.has(name))?.media.get(name),
  };
}

/** As the archive would present the sessions that were read at `path`. */
export function treeOfLogs(workspace: Workspace, path: string, sessions: RedactedSession[]): SessionTree {
  const [family, ...others] = buildCatalog(
    workspace,
    // `#private` keeps a session out of the archive, not from the person who has its log.
    sessions.map((session) => ({ ...recordOf(session, '', ''), private: undefined })),
    Date.now(),
  );
  if (!family)
    throw new UserError(
      `The session in ${path} was removed from the archive, or the settings exclude it. Pass another --store to export it all the same.`,
    );
  if (others.length > 0)
    throw new UserError(
      `${path} holds ${others.length + 1} sessions. Name one log file, or import them and export by id.`,
    );

  const byId = new Map(sessions.map((session) => [session.id, session]));
  return assembleFamily(
    workspace,
    family,
    family.members.map(({ id }) => byId.get(id) as RedactedSession),
  );
}

/** Read and redacted as an import would, with nothing written. */
export function logSource(
  workspace: Workspace,
  path: string,
  report: (problem: Problem) => void,
): Exportable {
  const { sessions, readMedia } = readLogs(path, report);
  if (sessions.length === 0) throw new UserError(`${path} has no turn yet, so there is nothing to export.`);
  const redacted = redactorOf(workspace).redactFamily(sessions).sessions;
  return exportable(workspace, treeOfLogs(workspace, path, redacted), readMedia);
}
