import { linkSubagents } from '../../../src/archive/catalog/link-subagents.ts';
import { titleOf } from '../../../src/model/conversation.ts';
import type { ArchivedSession, Session, SessionTree } from '../../../src/model/session.ts';
import { discoverLogs, readGroup } from '../../../src/ingest/readers/index.ts';

/** The sessions under a folder of logs, each with its subagents. */
export function treesIn(folder: string): SessionTree[] {
  const sessions = discoverLogs([folder], new Map(), () => {}).flatMap((group) => readGroup(group).sessions);
  const treeOf = (session: Session): SessionTree => {
    const children = sessions.filter(({ parent }) => parent === session.id);
    linkSubagents(session, children);
    const archived = { ...session, title: titleOf(session), project: 'sample', running: false };
    return { session: archived as ArchivedSession, children: children.map(treeOf) };
  };
  return sessions.filter(({ parent }) => !sessions.some(({ id }) => id === parent)).map(treeOf);
}
