import { isPrivate } from '../../model/private.ts';
import type { Session } from '../../model/session.ts';
import { exclusionTest, projectsOf, type SkipReason } from '../catalog/exclusion.ts';
import type { Workspace } from '../workspace/workspace.ts';

/**
 * Says why a session of `family` stays out of the store, if it does. Subagents follow their session.
 * Make the test before redaction, which could mask `#private`, and use it after. `person` is who gets the credit.
 */
export function skipTest(
  workspace: Workspace,
  family: Session[],
  person?: string,
): (session: Session) => SkipReason | undefined {
  const exclusionOf = exclusionTest(workspace, projectsOf(workspace, []));
  const tagged = new Set(family.filter(isPrivate).map(({ sourceId }) => sourceId));
  const byId = new Map<string | undefined, Session>(family.map((session) => [session.id, session]));
  return (session) => {
    const lineage = new Set([session]);
    for (const { parent } of lineage) lineage.add(byId.get(parent) ?? session);
    return [...lineage]
      .map((each) => exclusionOf({ ...each, person, private: tagged.has(each.sourceId) }))
      .find(Boolean);
  };
}
