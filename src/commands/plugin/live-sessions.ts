// DSH's sessions as they are now, read and redacted as `sessionbook export LOG` would.
import { existsSync } from 'node:fs';
import type { Exportable } from '../../analysis/export/export.ts';
import type { ReadMedia } from '../../archive/export/html.ts';
import { readLogs, treeOfLogs } from '../../archive/export/log-source.ts';
import { exportable } from '../../archive/export/sources.ts';
import { skipTest } from '../../archive/projects/skip.ts';
import { markNames } from '../../archive/store/layout.ts';
import { removalsOf, sessionOutline } from '../../archive/store/marks.ts';
import { redactorOf, type Workspace } from '../../archive/workspace/workspace.ts';
import { AGENT } from '../../ingest/readers/dsh/layout.ts';
import type { IdentityMemo } from '../../ingest/readers/index.ts';
import type { SecretMatch } from '../../ingest/redact/index.ts';
import { UserError } from '../../model/errors.ts';
import type { SessionTree } from '../../model/session.ts';
import { keyOf, stampOf } from '../../system/files.ts';
import { archiveId, namesOf } from '../../system/id.ts';
import type { Harness, SessionListing } from './contract.ts';
import { hidingNothing, liveWorkspace } from './workspace.ts';

export interface LiveSession {
  tree: SessionTree;
  matches: SecretMatch[];
  workspace: Workspace;
  readMedia: ReadMedia;
  /** Whether `#private`, an exclusion or a removal keeps any of it out of the archive. */
  isKeptOut: boolean;
}

export const sourceOf = ({ workspace, tree, readMedia }: LiveSession, draft: boolean = false): Exportable =>
  exportable(workspace, tree, readMedia, draft);

export class NoSuchSession extends UserError {}

/** Enough for a session with and without unticked values, and one other. */
const MOST_KEPT = 3;

export class LiveSessions {
  readonly #harness: Harness;
  readonly #identities: IdentityMemo = new Map();
  /** The last used comes last. */
  readonly #kept = new Map<string, { state: string; session?: LiveSession }>();

  constructor(harness: Harness) {
    this.#harness = harness;
  }

  /** Undefined before its first turn. `unticked` are fingerprints of values to leave in clear. */
  async read(id: string, unticked: string[] = []): Promise<LiveSession | undefined> {
    const revision = await this.#harness.revisionOf(id);
    const [{ path }, usual] = await Promise.all([this.#harness.logOf(id), liveWorkspace()]);
    if (!existsSync(path)) return undefined;
    const workspace = { ...usual, allowed: [...usual.allowed, ...unticked] };
    const name = keyOf(id, unticked);
    const state = keyOf(path, stampOf(path), revision, workspace, markNames(workspace.storeDir));
    let kept = this.#kept.get(name);
    this.#kept.delete(name);
    if (kept?.state !== state) kept = { state, session: this.#readLog(path, workspace) };
    if (this.#kept.size === MOST_KEPT) this.#kept.delete(this.#kept.keys().next().value!);
    this.#kept.set(name, kept);
    return kept.session;
  }

  #readLog(path: string, workspace: Workspace): LiveSession | undefined {
    // Damage shows as a gap in the session itself.
    const { sessions, readMedia } = readLogs(path, () => {}, this.#identities);
    if (sessions.length === 0) return undefined;
    const reasonToSkip = skipTest(workspace, sessions);
    const { sessions: redacted, matches } = redactorOf(workspace).scanFamily(sessions);
    const tree = treeOfLogs(hidingNothing(workspace), path, redacted);
    const removals = removalsOf(workspace.storeDir);
    const isKeptOut = redacted.some(
      (each) => reasonToSkip(each) || removals.among(sessionOutline(each)).length > 0,
    );
    return { tree, matches, workspace, readMedia, isKeptOut };
  }

  async open(id: string, unticked: string[] = []): Promise<LiveSession> {
    const session = await this.read(id, unticked);
    if (!session) throw new UserError('The session has no turn yet, so there is nothing to export.');
    return session;
  }

  async folderOf(id: string): Promise<string | undefined> {
    return (await this.#harness.logOf(id)).cwd;
  }

  /** The session `current`, or the one in its workspace that `reference` names: `latest`, or the start of an id. */
  async named(current: string, reference: string | undefined): Promise<LiveSession> {
    if (reference === undefined) return this.open(current);
    const cwd = await this.folderOf(current);
    const near = (await this.#harness.sessions()).filter((listed) => listed.cwd === cwd);
    if (reference !== 'latest') return this.open(onlyMatch(near, reference));
    for (const { id, isSubagent } of near) {
      const session = id !== current && !isSubagent && (await this.read(id));
      if (session) return session;
    }
    throw new UserError('This workspace has no other session.');
  }

  /** A tool's answer becomes part of the caller's log, and must not carry into the archive what was kept out of it. */
  async namedByTool(caller: string, reference: string | undefined): Promise<LiveSession> {
    const session = await this.named(caller, reference);
    if (reference === undefined) return session;
    const lineage = await this.#lineageOf(session);
    const isOwn = lineage.some(({ tree }) => tree.session.sourceId === caller);
    if (isOwn || !lineage.some(({ isKeptOut }) => isKeptOut)) return session;
    throw new UserError(
      'That session is private, excluded or removed, so no tool reads it. The user can export it with /book.',
    );
  }

  /** The session, and for a subagent those above it. */
  async #lineageOf(session: LiveSession): Promise<LiveSession[]> {
    const listed = await this.#harness.sessions();
    const lineage = new Map([[session.tree.session.id, session]]);
    for (const { tree } of lineage.values()) {
      const { parent } = tree.session;
      const id = listed.find((each) => archiveId(AGENT, each.id) === parent)?.id;
      const above = id && !lineage.has(parent!) && (await this.read(id));
      if (above) lineage.set(parent!, above);
    }
    return [...lineage.values()];
  }
}

function onlyMatch(sessions: SessionListing[], reference: string): string {
  const wanted = reference.toLowerCase();
  const ids = sessions
    .map(({ id }) => id)
    .filter((id) =>
      namesOf({ id: archiveId(AGENT, id), sourceId: id }).some((name) => name.startsWith(wanted)),
    );
  const quoted = JSON.stringify(reference);
  if (!ids[0]) throw new NoSuchSession(`No session in this workspace has an id that starts with ${quoted}.`);
  if (ids.length > 1) throw new UserError(`${quoted} matches ${ids.length} sessions. Give more of the id.`);
  return ids[0];
}
