import { isPrivate } from '../../model/private.ts';
import type { Session } from '../../model/session.ts';
import { exclusionTest, projectsOf, type Reason } from '../catalog/exclusion.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Location } from './location.ts';

/**
 * Says why a session of a redacted `family` stays out of the store, if it does. Subagents follow their session.
 * `known` comes from `selectLogs`, and `person` is who the import credits.
 */
export function skipTest(
  workspace: Workspace,
  family: Session[],
  { known, person }: { known: Location[]; person?: string },
): (session: Session) => Reason | undefined {
  const exclusionOf = exclusionTest(workspace, projectsOf(workspace, [...known, ...family]));
  const byId = new Map<string | undefined, Session>(family.map((session) => [session.id, session]));
  return (session) => {
    const lineage = new Set([session]);
    for (const { parent } of lineage) lineage.add(byId.get(parent) ?? session);
    return [...lineage]
      .map((each) => exclusionOf({ ...each, person, private: isPrivate(each) }))
      .find(Boolean);
  };
}
