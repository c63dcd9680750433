import { priceFamily } from '../../analysis/cost/price.ts';
import { journalOf } from '../../analysis/journal/index.ts';
import { titleOf } from '../../model/conversation.ts';
import type { Journal } from '../../model/journal.ts';
import type { ArchivedSession, RedactedSession, SessionTree } from '../../model/session.ts';
import { subtrees } from '../../model/walk.ts';
import { omitParts } from '../../ingest/redact/omit.ts';
import { withoutTurns } from '../store/marks.ts';
import { mergeCopies } from '../store/merge/merge.ts';
import { readSession } from '../store/session-file.ts';
import { readSummaries } from '../summaries/index.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import type { Family, Member } from './catalog.ts';
import { linkSubagents } from './link-subagents.ts';
import { priceList } from './price-list.ts';

function present(stored: RedactedSession, member: Member, workspace: Workspace): ArchivedSession {
  const { project, root, person, parent, forkedFrom, running, label } = member;
  const copied = new Set<string | undefined>(member.copiedTurns);
  const session = omitParts(stored, workspace.settings.redact.omit);
  for (const turn of session.turns) if (copied.has(turn.uid)) turn.inherited = true;
  const { nameHashes: _, reading: __, patched: ___, ...shown } = session;
  return {
    ...shown,
    title: label?.title ?? titleOf(session),
    tags: label?.tags,
    project,
    root,
    person,
    parent,
    forkedFrom,
    running,
  };
}

/** Builds the tree from a family's sessions, given in the order of its members. */
export function assembleFamily(
  workspace: Workspace,
  { members }: Family,
  sessions: RedactedSession[],
): SessionTree {
  const trees = new Map<string | undefined, SessionTree>();
  for (const [index, member] of members.entries()) {
    const tree = { session: present(sessions[index] as RedactedSession, member, workspace), children: [] };
    trees.get(member.parent)?.children.push(tree);
    trees.set(member.id, tree);
  }
  for (const { session, children } of trees.values()) {
    session.children = children.map((child) => child.session.id);
    linkSubagents(
      session,
      children.map((child) => child.session),
    );
  }
  const family = trees.get(members[0].id) as SessionTree;
  priceFamily(family, priceList(workspace.settings.prices));
  return family;
}

export function loadFamily(workspace: Workspace, family: Family): SessionTree {
  const read = ({ file, removedTurns = [] }: Member['copies'][number]): RedactedSession =>
    withoutTurns(readSession(workspace.storeDir, file), removedTurns);
  const stored = family.members.map(({ copies }) => copies.map(read).reduce(mergeCopies));
  // The store keeps its text until `scan --apply`, but newer rules hold for every output at once.
  const isBehindRules = family.members.some(({ copies }) => copies.some((copy) => copy.unmasked));
  return assembleFamily(
    workspace,
    family,
    isBehindRules ? redactorOf(workspace).redactFamily(stored).sessions : stored,
  );
}

/** The journal, with whatever model summaries the store holds for it. */
export function loadJournal({ storeDir, settings }: Workspace, tree: SessionTree): Journal {
  return journalOf(tree, settings.summaries && readSummaries(storeDir, tree, settings.summaries));
}

/** Every session with its subagents, loaded one family at a time, as often as it is iterated. */
export function loadTrees({
  workspace,
  families,
}: {
  workspace: Workspace;
  families: Family[];
}): Iterable<SessionTree> {
  return {
    [Symbol.iterator]: () => families.values().flatMap((family) => subtrees(loadFamily(workspace, family))),
  };
}
