// What a note's addresses point at in the archive.
import { type Archive, findSession, sessionsMatching } from '../../archive/catalog/archive.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { isGone } from '../../archive/catalog/gone.ts';
import { removalsOf } from '../../archive/store/marks.ts';
import { UserError } from '../../model/errors.ts';
import { parseAnchor, stepAnchor, turnAnchor } from '../../model/anchor.ts';
import type { SessionTree } from '../../model/session.ts';
import { placedCalls, stepsOf, subtrees } from '../../model/walk.ts';
import { type Note, noteError, type Reference } from '../../archive/notes/note.ts';

export interface Located extends Reference {
  family: Family;
  session: string;
  /** Empty for the session as a whole. */
  anchor: string;
}

export interface Target {
  tree: SessionTree;
  anchor: string;
}

const EXAMPLES = { Turn: 't3', ToolCard: 't3-s2-c1', SessionLink: 't3' };

function fitsComponent({ component }: Reference, anchor: string): boolean {
  const address = parseAnchor(anchor);
  if (component === 'SessionLink') return anchor === '' || address !== undefined;
  return address !== undefined && address.calls.length > 0 === (component === 'ToolCard');
}

/** An address is a session's id, or a unique start of it, and an anchor. A link copied from the site is one too. */
export function splitAddress(address: string): { id: string; anchor: string } {
  const [place = '', anchor = ''] = address.trim().split('#');
  return { id: /sessions\/([^/?]+)/.exec(place)?.[1] ?? place, anchor };
}

/** Undefined for a session that was removed or is excluded: a note must not keep it published by failing the build. */
export function locate(
  { workspace, families }: Archive,
  { file }: Note,
  reference: Reference,
): Located | undefined {
  const { component, address, line } = reference;
  const { id, anchor } = splitAddress(address);
  try {
    if (id === 'latest')
      throw new UserError('`latest` would change with the archive. Give the session’s id.');
    if (!fitsComponent(reference, anchor))
      throw new UserError(`<${component}> takes an address such as "963ed837#${EXAMPLES[component]}".`);
    const { family, member } = findSession(families, id);
    return { ...reference, family, session: member.id, anchor };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (isGone(workspace, id) && sessionsMatching(families, id).length === 0) return undefined;
    throw noteError(file, line, `Cannot follow "${address}". ${error.message}`);
  }
}

/** Undefined for a turn that was removed. */
export function targetOf(
  { workspace }: Archive,
  { file }: Note,
  { address, line, session, anchor }: Located,
  family: SessionTree,
): Target | undefined {
  const tree = subtrees(family).find((each) => each.session.id === session) as SessionTree;
  const anchors = tree.session.turns.flatMap((turn) => [
    turnAnchor(turn),
    ...stepsOf(turn).map((step) => stepAnchor(turn, step)),
    ...placedCalls(turn).map((placed) => placed.anchor),
  ]);
  if (anchor === '' || anchors.includes(anchor)) return { tree, anchor };
  const number = parseAnchor(anchor)!.turn;
  const { turns } = tree.session;
  const isKnown = [...turns, ...removalsOf(workspace.storeDir).turnsOf(session)].some(
    (turn) => turn.number >= number,
  );
  if (isKnown && !turns.some((turn) => turn.number === number)) return undefined;
  throw noteError(
    file,
    line,
    `Cannot follow "${address}". Session ${session} has no ${anchor}. Copy the link again from the session’s page.`,
  );
}
